// QuickJS itself, and the few functions that reach into it.

// A frame's position is noted only after these. Noting it after every instruction would cost more.
#define IS_BETWEEN(op, first, last) ((op) >= OP_##first && (op) <= OP_##last)
#define MAY_END_STATEMENT(op)                                                                    \
    ((op) == OP_drop || (op) == OP_put_var || (op) == OP_put_var_init ||                         \
     (op) == OP_put_ref_value || (op) == OP_put_field || (op) == OP_put_private_field ||         \
     (op) == OP_put_array_el || IS_BETWEEN(op, put_loc, set_loc) ||                              \
     IS_BETWEEN(op, put_arg, set_arg) || IS_BETWEEN(op, put_var_ref, set_var_ref) ||             \
     IS_BETWEEN(op, put_loc_check, put_loc_check_init) ||                                        \
     IS_BETWEEN(op, put_var_ref_check, put_var_ref_check_init) ||                                \
     IS_BETWEEN(op, if_false, goto) || IS_BETWEEN(op, dec_loc, add_loc) ||                       \
     IS_BETWEEN(op, put_loc8, set_loc8) || IS_BETWEEN(op, put_loc0, set_loc3) ||                 \
     IS_BETWEEN(op, put_arg0, set_arg3) || IS_BETWEEN(op, put_var_ref0, set_var_ref3) ||         \
     IS_BETWEEN(op, if_false8, goto16))

#include "quickjs.c"  // NOLINT(bugprone-suspicious-include): its structures are private to that file
#include "runtime.h"

enum { MOST_SPARE_BLOCKS = 32, LARGEST_SPARE_BYTES = 256 };

// Freed blocks wait here, by size class, for the next request. A hook makes and frees the same few
// objects again and again, and QuickJS's own allocator would rebuild a whole arena each time.
// They stay in its count of used memory, which only decides when to look for cycles.
static struct {
    uint32_t count;
    void *blocks[MOST_SPARE_BLOCKS];
} spare[JS_ARENA_BLOCK_SIZE_COUNT];

void *js_malloc_rt(JSRuntime *rt, size_t size) {
    if (size - 1 < LARGEST_SPARE_BYTES) {
        size_t aligned = (size + JS_ARENA_ALIGN - 1) & ~(size_t)(JS_ARENA_ALIGN - 1);
        typeof(*spare) *class = &spare[arena_get_size_index(aligned + sizeof(JSMallocBlockHeader))];
        if (class->count > 0) return class->blocks[--class->count];
    }
    [[clang::noinline]] return js_malloc_from_arena(rt, size);
}

void js_free_rt(JSRuntime *rt, void *ptr) {
    if (!ptr) return;
    JSMallocBlockHeader *header = container_of(ptr, JSMallocBlockHeader, user_data);
    if (header->u.block_idx != JS_ARENA_FREE_NIL) {
        typeof(*spare) *class = &spare[header->block_size_idx];
        if (class->count < MOST_SPARE_BLOCKS) {
            class->blocks[class->count++] = ptr;
            return;
        }
    }
    [[clang::noinline]] js_free_to_arena(rt, ptr);
}

record_type *record_type_of(const char *const names[], int count) {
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

// QuickJS would start such a module again. A module that has not run yet has no use for its
// dfs_index, so `mark` is kept there to visit each once.
static bool imports_running_module(JSModuleDef *module, int mark) {
    if (module->status == JS_MODULE_STATUS_EVALUATING) return true;
    if (module->status > JS_MODULE_STATUS_EVALUATING || module->dfs_index == mark) return false;
    module->dfs_index = mark;
    for (int at = 0; at < module->req_module_entries_count; at++) {
        if (imports_running_module(module->req_module_entries[at].module, mark)) return true;
    }
    return false;
}

static JSValue cannot_require(const char *name, const char *why) {
    return JS_ThrowTypeError(context, "%s cannot be required, since it %s", name + 1, why);
}

JSValue evaluated_module(const char *name) {
    // The analyser takes two members of one of QuickJS's unions for separate pointers.
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage)
    JSModuleDef *module = js_host_resolve_imported_module(context, "", name, JS_UNDEFINED);
    if (!module || js_resolve_module(context, module) < 0) return JS_EXCEPTION;
    if (module->status != JS_MODULE_STATUS_EVALUATING) {
        static int mark;
        if (imports_running_module(module, --mark)) {
            return cannot_require(name, "imports a module that is still starting");
        }
        JSValue done = JS_EvalFunction(context, JS_NewModuleValue(context, module));
        if (JS_IsException(done)) return done;
        JS_FreeValue(context, done);
    }
    if (module->eval_has_exception) return JS_Throw(context, js_dup(module->eval_exception));
    if (module->status == JS_MODULE_STATUS_EVALUATING_ASYNC) {
        return cannot_require(name, "awaits at its top level");
    }
    return JS_GetModuleNamespace(context, module);
}

void seed_math_random(uint64_t seed) { context->random_state = seed ? seed : 1; }

JSValue trace_of_last_throw(void) { return js_dup(context->error_back_trace); }
