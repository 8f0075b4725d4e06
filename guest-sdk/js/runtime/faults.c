// Tells the host what went wrong, in the author's terms. faults.js words the messages.
#include <math.h>

#include "runtime.h"

static JSValue fetch_text(void (*source)(abi_list *)) {
    abi_list text;
    source(&text);
    return JS_NewStringLen(context, text.start, text.length);
}

// The script may have broken what the prelude relies on, hence the fallback.
static void report(abi_fault kind, JSValueConst message, uint32_t line) {
    static const char fallback[] = "a value that cannot be shown was thrown or returned";
    size_t length = 0;
    const char *text = JS_IsString(message) ? JS_ToCStringLen(context, &length, message) : NULL;
    abi_fail(kind, text ? text : fallback, text ? length : sizeof fallback - 1, line > 0, line);
}

void fail_with(abi_fault kind, JSValue thrown) {
    JSValue arguments[] = {thrown, trace_of_last_throw(), fetch_text(source_file_name),
                           fetch_text(source_line_map)};
    JSValue explained = call_prelude("explain", COUNT(arguments), arguments);
    uint32_t line = 0;
    JS_ToUint32(context, &line, JS_GetPropertyStr(context, explained, "line"));
    report(kind, JS_GetPropertyStr(context, explained, "message"), line);
    __builtin_trap();
}

JSValue or_crash(JSValue value) {
    if (JS_IsException(value)) fail_with(FAULT_CRASH, JS_GetException(context));
    return value;
}

void refuse_move(const char *what, JSValue value, const char *rule) {
    JSValue arguments[] = {JS_NewString(context, what), value, JS_NewString(context, rule)};
    report(FAULT_ILLEGAL_MOVE, call_prelude("refusal", COUNT(arguments), arguments), 0);
}

// For these two the host reads the script's calls itself, and adds them.
void fail_out_of_memory(void) {
    static const char message[] = "asked for more memory than a script can address";
    abi_fail(FAULT_MEMORY, message, sizeof message - 1, false, 0);
}

void fail_out_of_stack(void) {
    static const char message[] = "RangeError: Maximum call stack size exceeded";
    abi_fail(FAULT_STACK, message, sizeof message - 1, false, 0);
}

bool is_whole_number(JSValueConst value, double least, double most, int64_t *number) {
    double real = NAN;
    if (JS_VALUE_GET_TAG(value) == JS_TAG_INT) real = JS_VALUE_GET_INT(value);
    else if (JS_IsNumber(value)) real = JS_VALUE_GET_FLOAT64(value);
    if (!(real >= least && real <= most && real == trunc(real))) return false;
    *number = (int64_t)real;
    return true;
}
