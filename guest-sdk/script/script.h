// What every bundled runtime needs from the host, beyond what a compiled bot does.
#ifndef SUTDA_HOST_SCRIPT_H
#define SUTDA_HOST_SCRIPT_H

#include "abi.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define SOURCE(name) IMPORT("sutda-host:script/source", name)

enum { NANOS_PER_SECOND = 1000000000 };

typedef struct {
    uint64_t seconds;
    uint32_t nanoseconds;
} datetime;

typedef struct {
    abi_list name, value;
} variable;

SOURCE("game") void source_game(abi_list *result);
SOURCE("bytecode") void source_bytecode(abi_list *result);
SOURCE("files") void source_files(abi_list *result);
SOURCE("file-name") void source_file_name(abi_list *result);
SOURCE("line-map") void source_line_map(abi_list *result);
SOURCE("show-memory") void source_show_memory(const void *start, size_t length, const void *root);

// Lets the host read the script's calls from now on, starting at the interpreter's own state.
void show_calls(const void *interpreter);
// Call it before running the script, if the host may have passed a list since it last ran.
void show_growth(void);

// A list of `variable`.
IMPORT("wasi:cli/environment@0.2.0", "get-environment") void get_environment(abi_list *result);
IMPORT("wasi:clocks/monotonic-clock@0.2.0", "now") uint64_t monotonic_now(void);
IMPORT("wasi:clocks/wall-clock@0.2.0", "now") void wall_now(datetime *result);
IMPORT("wasi:random/random@0.2.0", "get-random-u64") uint64_t random_u64(void);

void __wasm_call_ctors(void);  // NOLINT(bugprone-reserved-identifier): the linker defines it

#endif
