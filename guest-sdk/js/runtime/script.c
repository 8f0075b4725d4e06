// A script's life: the snapshot that it starts from, compiling it, and loading it.
#include <stdlib.h>
#include <string.h>

#include "runtime.h"

// The linker gives the stack 2 MiB. The rest is for C code between two of QuickJS's checks.
enum { SCRIPT_STACK_BYTES = 1920 * 1024 };
// Growing memory is a system call for the host, so a small script should never need to.
enum { SPARE_HEAP_BYTES = 256 * 1024 };
// Reference counts free nearly everything, and each search for cycles touches the whole heap.
enum { FIRST_COLLECTION_BYTES = 2 * 1024 * 1024 };

JSContext *context;

// Runs once, when the runtime is built. The memory that it leaves is what every instance starts with.
EXPORT("initialize") void initialize(void) {
    __wasm_call_ctors();
    JSRuntime *runtime = JS_NewRuntime();
    JS_SetMaxStackSize(runtime, SCRIPT_STACK_BYTES);
    context = JS_NewContext(runtime);
    prepare_globals();
    prepare_modules();
    load_prelude();
    prepare_hooks();
    prepare_sutda();
    prepare_numfield();
    prepare_combo();
    prepare_plugin();
    JS_RunGC(runtime);
    JS_SetGCThreshold(runtime, FIRST_COLLECTION_BYTES);
    void *volatile spare = malloc(SPARE_HEAP_BYTES);
    free(spare);
    leave_snapshot();
}

static bool is(abi_list text, const char *expected) {
    return text.length == strlen(expected) && memcmp(text.start, expected, text.length) == 0;
}

EXPORT("sutda-host:host/startup@1.0.0#start") void start(void) {
    abi_list game, bytecode;
    source_game(&game);
    if (is(game, "sutda")) enter_sutda();
    if (is(game, "combo")) enter_combo();
    seed_math_random(host_random());

    fetch_files();
    source_bytecode(&bytecode);
    show_calls(JS_GetRuntime(context));
    JSValue program =
        or_crash(JS_ReadObject(context, bytecode.start, bytecode.length, JS_READ_OBJ_BYTECODE));
    free((void *)bytecode.start);
    JSModuleDef *module = JS_IsModule(program) ? JS_VALUE_GET_PTR(program) : NULL;
    if (module && JS_ResolveModule(context, program) < 0) or_crash(JS_EXCEPTION);
    JS_FreeValue(context, or_crash(JS_EvalFunction(context, program)));
    finish_pending_jobs();
    find_hooks_in(module);
}

typedef struct {
    bool failed;
    abi_list bytecode_or_message;
    uint32_t line;
} compiled;

char *with_null(char *text, size_t length) {
    char *longer = realloc(text, length + 1);
    if (!longer) abort();
    longer[length] = '\0';
    return longer;
}

// Tries each type of script in turn. Admission throws the instance away, so little is freed.
static const compiled *compile_as(const char *name, char *text, size_t length, int first, int last) {
    static compiled result;
    abi_list *output = &result.bytecode_or_message;
    char *source = with_null(text, length);
    JSValue program = JS_EXCEPTION, errors[2];
    int failures = 0;
    for (int type = first; type <= last && JS_IsException(program); type++) {
        program = JS_Eval(context, source, length, name, type | JS_EVAL_FLAG_COMPILE_ONLY);
        if (JS_IsException(program)) errors[failures++] = JS_GetException(context);
    }
    free(source);
    result.failed = JS_IsException(program);
    if (result.failed) {
        JSValue explained = call_prelude("syntaxError", failures, errors);
        JSValue message = JS_GetPropertyStr(context, explained, "message");
        output->start = JS_ToCStringLen(context, &output->length, message);
        JS_ToUint32(context, &result.line, JS_GetPropertyStr(context, explained, "line"));
    } else {
        int flags = JS_WRITE_OBJ_BYTECODE | JS_WRITE_OBJ_STRIP_SOURCE;
        output->start = JS_WriteObject(context, &output->length, program, flags);
    }
    return &result;
}

// A plain script comes first, because only it allows sloppy mode.
EXPORT("sutda-host:script/tools#compile") const compiled *compile(char *text, size_t length) {
    return compile_as("<bot>", text, length, JS_EVAL_TYPE_GLOBAL, JS_EVAL_TYPE_MODULE);
}

EXPORT("sutda-host:script/module-tools#compile-file")
const compiled *compile_file(char *name, size_t name_length, char *text, size_t length,
                             bool is_module) {
    int type = is_module ? JS_EVAL_TYPE_MODULE : JS_EVAL_TYPE_GLOBAL;
    char *file = with_null(name, name_length);
    ignore_imports();
    const compiled *result = compile_as(file, text, length, type, type);
    free(file);
    return result;
}

EXPORT("sutda-host:script/tools#defines") bool defines(const char *name, size_t length) {
    JSValueConst holder;
    return JS_IsFunction(context, hook_function(JS_NewAtomLen(context, name, length), &holder));
}
