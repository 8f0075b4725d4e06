// Finds a script's hooks and calls them.
#include "runtime.h"

enum { MOST_HOLDERS = 4 };

static JSModuleDef *script_module;
// What the script exported, searched before its top-level variables.
static JSValue holders[MOST_HOLDERS];
static int holder_count;
// Rejected promises that nothing has handled yet.
static JSValue unhandled;
static bool saw_rejection;

static void track_rejection(JSContext *ctx, JSValueConst promise, JSValueConst reason,
                            bool is_handled, void *opaque) {
    JSValue arguments[] = {unhandled, promise, reason, JS_NewBool(ctx, is_handled)};
    JS_FreeValue(ctx, call_prelude("trackRejection", COUNT(arguments), arguments));
    saw_rejection = true;
}

void prepare_hooks(void) {
    unhandled = call_prelude("newRejections", 0, NULL);
    JS_SetHostPromiseRejectionTracker(JS_GetRuntime(context), track_rejection, NULL);
}

hook new_hook(const char *name, bool chooses_move) {
    return (hook){JS_NewAtom(context, name), chooses_move};
}

static void add_holder(JSValue exported) {
    if (JS_IsObject(exported)) holders[holder_count++] = exported;
}

static void add_exports(JSValue exports) {
    add_holder(exports);
    if (JS_IsObject(exports)) add_holder(or_crash(JS_GetPropertyStr(context, exports, "default")));
}

void find_hooks_in(JSModuleDef *module) {
    script_module = module;
    if (module) add_exports(or_crash(JS_GetModuleNamespace(context, module)));
    add_exports(or_crash(call_prelude("commonJsExports", 0, NULL)));
}

JSValue hook_function(JSAtom name, JSValueConst *holder) {
    for (int index = 0; index < holder_count; index++) {
        *holder = holders[index];
        JSValue function = or_crash(JS_GetProperty(context, *holder, name));
        if (!JS_IsUndefined(function)) return function;
    }
    *holder = JS_UNDEFINED;
    return or_crash(top_level_variable(script_module, name));
}

bool has_hook(hook hook) {
    JSValueConst holder;
    JSValue function = hook_function(hook.name, &holder);
    JS_FreeValue(context, function);
    return !JS_IsUndefined(function);
}

void finish_pending_jobs(void) {
    JSRuntime *runtime = JS_GetRuntime(context);
    JSContext *job_context = NULL;
    while (JS_IsJobPending(runtime)) {
        if (JS_ExecutePendingJob(runtime, &job_context) < 0) or_crash(JS_EXCEPTION);
    }
    if (saw_rejection) {
        saw_rejection = false;
        or_crash(call_prelude("throwFirstRejection", 1, &unhandled));
    }
}

// It is looked up for each call, because a script may switch strategy by assigning to a hook.
JSValue call_hook(hook hook, int argc, JSValue argv[]) {
    show_growth();
    JSValueConst holder;
    JSValue function = hook_function(hook.name, &holder), result = JS_UNDEFINED;
    if (hook.chooses_move || JS_IsFunction(context, function)) {
        result = or_crash(JS_Call(context, function, holder, argc, argv));
        finish_pending_jobs();
    }
    JS_FreeValue(context, function);
    for (int index = 0; index < argc; index++) JS_FreeValue(context, argv[index]);
    if (hook.chooses_move) return result;
    JS_FreeValue(context, result);
    return JS_UNDEFINED;
}

void abi_hook_done(void) {}
