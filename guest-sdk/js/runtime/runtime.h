// The JavaScript runtime is a bot made with the C SDK whose hooks call a script's functions.
#ifndef SUTDA_HOST_RUNTIME_H
#define SUTDA_HOST_RUNTIME_H

#include "quickjs.h"
#include "script.h"

#define NATIVE(name) \
    static JSValue name(JSContext *ctx, JSValueConst self, int argc, JSValueConst *argv)

extern JSContext *context;

// engine.c: all that needs QuickJS's private structures.

// The names of an object's fields, laid out once so that each such object is only a copy.
typedef struct JSShape record_type;
record_type *record_type_of(const char *const names[], int count);
// Takes over the values.
JSValue new_record(record_type *type, const JSValue values[]);
// The top-level variable, or undefined. `module` is null for a plain script.
JSValue top_level_variable(JSModuleDef *module, JSAtom name);
// Loads and runs a module unless that has begun, and returns its exports.
JSValue evaluated_module(const char *name);
void seed_math_random(uint64_t seed);
// The trace of the last thrown value that was no Error and so carries none.
JSValue trace_of_last_throw(void);

// script.c

// Takes over a text from the host, and ends it as QuickJS needs.
char *with_null(char *text, size_t length);

// hooks.c

typedef struct {
    JSAtom name;
    bool chooses_move;
} hook;

hook new_hook(const char *name, bool chooses_move);
void find_hooks_in(JSModuleDef *module);
// Undefined if the script has none. `holder` is set to what `this` should be.
JSValue hook_function(JSAtom name, JSValueConst *holder);
// Asking first saves making the arguments of a hook that the script lacks.
bool has_hook(hook hook);
// Takes over the arguments, and returns only if the hook did.
JSValue call_hook(hook hook, int argc, JSValue argv[]);
void finish_pending_jobs(void);
void prepare_hooks(void);

// prelude.c

// Calls a function that a .js file here put on `runtime`. Borrows the arguments.
JSValue call_prelude(const char *name, int argc, JSValueConst argv[]);
// Offers a function to those files.
void add_native(const char *name, JSCFunction *function);
void load_prelude(void);

// modules.c

// Imports then get an empty module, since each file is compiled alone.
void ignore_imports(void);
void fetch_files(void);
void prepare_modules(void);

// faults.c

__attribute__((noreturn)) void fail_with(abi_fault kind, JSValue thrown);
// Forfeits, saying "returned `what` VALUE, but `rule`". Takes over the value.
void refuse_move(const char *what, JSValue value, const char *rule);
// Returns the value unless it is an exception.
JSValue or_crash(JSValue value);
bool is_whole_number(JSValueConst value, double least, double most, int64_t *number);

// globals.c

void set_global(const char *name, JSValue value);
void prepare_globals(void);

// system.c

// Until this is called the clocks read 0 and there is no host to ask.
void leave_snapshot(void);
uint64_t host_random(void);

// One file for each game. `prepare` runs before the snapshot, and `enter` before a script.

void prepare_sutda(void), enter_sutda(void);
void prepare_numfield(void);
void prepare_combo(void), enter_combo(void);
void prepare_plugin(void);

#endif
