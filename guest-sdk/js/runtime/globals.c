// The globals that scripts have in every game, beyond the language's own.
#include "runtime.h"

void set_global(const char *name, JSValue value) {
    JSValue global = JS_GetGlobalObject(context);
    if (JS_SetPropertyStr(context, global, name, value) < 0) or_crash(JS_EXCEPTION);
    JS_FreeValue(context, global);
}

// Half a surrogate pair, which QuickJS encodes but UTF-8 forbids, starts with this byte.
static bool may_hold_surrogate(const char *text, size_t length) {
    return __builtin_memchr(text, 0xed, length) != NULL;
}

// Within `console.group`, even plain text needs formatting.
static bool is_indented;

NATIVE(js_set_indented) {
    is_indented = JS_ToBool(ctx, argv[0]);
    return JS_UNDEFINED;
}

NATIVE(js_print) {
    bool is_text = !is_indented && argc == 1 && JS_IsString(argv[0]);
    size_t length = 0;
    const char *text = is_text ? JS_ToCStringLen(ctx, &length, argv[0]) : NULL;
    if (!text || may_hold_surrogate(text, length)) {
        JS_FreeCString(ctx, text);
        JSValue line = call_prelude("format", argc, argv);
        if (JS_IsException(line)) return line;
        text = JS_ToCStringLen(ctx, &length, line);
        JS_FreeValue(ctx, line);
        if (!text) return JS_EXCEPTION;
    }
    abi_log(text, length);
    JS_FreeCString(ctx, text);
    return JS_UNDEFINED;
}

NATIVE(js_fuel_left) { return JS_NewInt64(ctx, (int64_t)abi_fuel_left()); }

NATIVE(js_to_utf8) {
    size_t length = 0;
    const char *text = JS_ToCStringLen(ctx, &length, argv[0]);
    if (!text) return JS_EXCEPTION;
    JSValue bytes = JS_NewUint8ArrayCopy(ctx, (const uint8_t *)text, length);
    JS_FreeCString(ctx, text);
    return bytes;
}

NATIVE(js_from_utf8) {
    size_t length = 0;
    const uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[0]);
    return bytes ? JS_NewStringLen(ctx, (const char *)bytes, length) : JS_EXCEPTION;
}

// An array of [name, value].
NATIVE(js_environment) {
    abi_list all;
    get_environment(&all);
    show_growth();
    const variable *variables = all.start;
    JSValue pairs = JS_NewArray(ctx);
    for (uint32_t at = 0; at < all.length; at++) {
        abi_list name = variables[at].name, value = variables[at].value;
        JSValue pair[] = {JS_NewStringLen(ctx, name.start, name.length),
                          JS_NewStringLen(ctx, value.start, value.length)};
        JS_SetPropertyUint32(ctx, pairs, at, JS_NewArrayFrom(ctx, COUNT(pair), pair));
    }
    return pairs;
}

void prepare_globals(void) {
    add_native("environment", js_environment);
    add_native("setIndented", js_set_indented);
    add_native("toUtf8", js_to_utf8);
    add_native("fromUtf8", js_from_utf8);
    set_global("print", JS_NewCFunction(context, js_print, "print", 1));
    set_global("fuelLeft", JS_NewCFunction(context, js_fuel_left, "fuelLeft", 0));
}
