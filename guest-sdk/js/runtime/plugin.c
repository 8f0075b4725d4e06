// The hooks of a plug-in game's bots and of its referee, which all take and return JSON.
#include <stdlib.h>
#include <string.h>

#include "runtime.h"

static const char MOVE_RULE[] = "a move is a number, string, boolean, array or plain object";
static const char STEP_RULE[] = "a step is a plain object with `ask` or `scores`";

static hook act_hook, start_hook, next_hook;

// Takes over the text.
static JSValue from_json(char *text, size_t length) {
    text = with_null(text, length);
    show_growth();
    JSValue value = or_crash(JS_ParseJSON(context, text, length, "<json>"));
    free(text);
    return value;
}

// Null for what JSON cannot hold. It would write a promise as {}, and NaN as null.
static const char *to_json(JSValueConst value, size_t *length) {
    if (JS_IsPromise(value)) return NULL;
    JSValue json = JS_JSONStringify(context, value, JS_UNDEFINED, JS_UNDEFINED);
    if (JS_IsException(json)) JS_FreeValue(context, JS_GetException(context));
    const char *text = JS_IsString(json) ? JS_ToCStringLen(context, length, json) : NULL;
    JS_FreeValue(context, json);
    if (!text || strcmp(text, "null") != 0) return text;
    JS_FreeCString(context, text);
    return NULL;
}

static const abi_list *exchange(hook called, char *text, size_t length, const char *rule) {
    static abi_list answer;
    JSValue given = from_json(text, length);
    JSValue result = call_hook(called, 1, &given);
    JS_FreeCString(context, answer.start);
    answer.length = 0;
    answer.start = to_json(result, &answer.length);
    if (!answer.start) refuse_move("", result, rule);
    JS_FreeValue(context, result);
    return &answer;
}

EXPORT("sutda-host:plugin/hooks@1.0.0#act") const abi_list *export_act(char *view, size_t length) {
    return exchange(act_hook, view, length, MOVE_RULE);
}

EXPORT("sutda-host:referee/hooks@1.0.0#start")
const abi_list *export_referee_start(char *setup, size_t length) {
    return exchange(start_hook, setup, length, STEP_RULE);
}

EXPORT("sutda-host:referee/hooks@1.0.0#next")
const abi_list *export_referee_next(char *moves, size_t length) {
    return exchange(next_hook, moves, length, STEP_RULE);
}

void prepare_plugin(void) {
    act_hook = new_hook("act", true);
    start_hook = new_hook("start", true);
    next_hook = new_hook("next", true);
}
