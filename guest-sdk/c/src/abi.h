// The component model's calling convention for wit/host.wit. Released WIT never changes, so the
// few functions are spelled out here and need no generator.
#ifndef SUTDA_HOST_ABI_H
#define SUTDA_HOST_ABI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define IMPORT(interface, name) __attribute__((import_module(interface), import_name(name)))
#define EXPORT(name) __attribute__((export_name(name)))
#define OPTIONAL __attribute__((weak))
#define SERVICES "sutda-host:host/services@1.0.0"

// A string or a list, as it is passed through memory.
typedef struct {
    const void *start;
    size_t length;
} abi_list;

typedef enum { FAULT_CRASH, FAULT_ILLEGAL_MOVE, FAULT_MEMORY, FAULT_STACK } abi_fault;

IMPORT(SERVICES, "log") void abi_log(const char *text, size_t length);
IMPORT(SERVICES, "fuel-left") uint64_t abi_fuel_left(void);
IMPORT(SERVICES, "fail")
void abi_fail(abi_fault kind, const char *message, size_t length, bool has_line, uint32_t line);

// Runs after the author's code in every hook.
void abi_hook_done(void);

#endif
