// QuickJS itself, and the few functions that reach into it.
#include "quickjs.c"  // NOLINT(bugprone-suspicious-include): its structures are private to that file
#include "runtime.h"

enum { MOST_FIELDS = 8 };

record_type *record_type_of(const char *const names[], int count) {
    assert(count <= MOST_FIELDS);
    JSValue model = JS_NewObject(context);
    for (int field = 0; field < count; field++) {
        JS_DefinePropertyValueStr(context, model, names[field], JS_UNDEFINED, JS_PROP_C_W_E);
    }
    // The model is never freed, so the shape stays shared and QuickJS copies it before any change.
    return JS_VALUE_GET_OBJ(model)->shape;
}

JSValue new_record(record_type *type, const JSValue values[]) {
    JSValue record = JS_NewObjectFromShape(context, js_dup_shape(type), JS_CLASS_OBJECT, NULL);
    JSProperty *fields = JS_VALUE_GET_OBJ(record)->prop;
    for (int field = 0; field < type->prop_count; field++) fields[field].u.value = values[field];
    return record;
}

static JSValue if_initialised(JSValueConst value) {
    return JS_IsUninitialized(value) ? JS_UNDEFINED : js_dup(value);
}

JSValue top_level_variable(JSModuleDef *module, JSAtom name) {
    if (module) {
        JSObject *body = JS_VALUE_GET_OBJ(module->func_obj);
        JSFunctionBytecode *code = body->u.func.function_bytecode;
        for (int index = 0; index < code->closure_var_count; index++) {
            if (code->closure_var[index].var_name == name) {
                return if_initialised(*body->u.func.var_refs[index]->pvalue);
            }
        }
    }
    return JS_GetGlobalVar(context, name, false);
}

void seed_math_random(uint64_t seed) { context->random_state = seed ? seed : 1; }

JSValue trace_of_last_throw(void) { return js_dup(context->error_back_trace); }
