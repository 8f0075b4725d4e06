// The parts of the runtime that are easier in JavaScript. They run once, before the snapshot, and
// share functions through the global `runtime`, which is gone before any script starts.
#include <stdlib.h>
#include <string.h>

#include "runtime.h"

static const char *const sources[] = {
    (const char[]){
#embed "console.js"
        , 0},
    (const char[]){
#embed "faults.js"
        , 0},
    (const char[]){
#embed "modules.js"
        , 0},
    (const char[]){
#embed "decorators.js"
        , 0},
    (const char[]){
#embed "web.js"
        , 0},
    (const char[]){
#embed "sutda.js"
        , 0},
    (const char[]){
#embed "param.js"
        , 0},
    // Were it the global object's own, an older script's `var param` would start out as this function.
    ("Object.setPrototypeOf(globalThis, Object.defineProperty({}, 'param',"
     "  { value: runtime.param, writable: true, configurable: true }))"),
    "delete globalThis.runtime",
};

static JSValue shared(void) {
    static JSValue object;
    if (!JS_IsObject(object)) object = JS_NewObject(context);
    return object;
}

void add_native(const char *name, JSCFunction *function) {
    JS_SetPropertyStr(context, shared(), name, JS_NewCFunction(context, function, name, 1));
}

void load_prelude(void) {
    set_global("runtime", JS_DupValue(context, shared()));
    for (int index = 0; index < COUNT(sources); index++) {
        const char *source = sources[index];
        if (JS_IsException(JS_Eval(context, source, strlen(source), "<runtime>", 0))) abort();
    }
}

JSValue call_prelude(const char *name, int argc, JSValueConst argv[]) {
    JSValue function = JS_GetPropertyStr(context, shared(), name);
    JSValue result = JS_Call(context, function, JS_UNDEFINED, argc, argv);
    JS_FreeValue(context, function);
    return result;
}
