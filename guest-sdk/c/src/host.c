#include "host.h"

#include <stdlib.h>
#include <string.h>

#include "abi.h"

void host_log(const char *text) { abi_log(text, strlen(text)); }

uint64_t host_fuel_left(void) { return abi_fuel_left(); }

void host_crash(const char *message) {
    abi_fail(FAULT_CRASH, message, strlen(message), false, 0);
    __builtin_trap();
}

// The host asks here for room for the lists that it passes. malloc's alignment suits them all.
// The script runtimes have their own.
OPTIONAL EXPORT("cabi_realloc")
void *abi_realloc(void *old, size_t old_size, size_t align, size_t size) {
    (void)old_size, (void)align;
    void *room = realloc(old, size ? size : 1);
    if (!room) __builtin_trap();
    return room;
}
