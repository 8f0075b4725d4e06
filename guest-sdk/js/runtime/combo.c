// Combo's hook, and the `score` global.
#include "combo.h"

#include <string.h>

#include "runtime.h"

static hook find_word_hook;
static record_type *turn_start_type;

// Null for anything but a string that C can hold.
static const char *as_text(JSValueConst value) {
    size_t length = 0;
    const char *text = JS_IsString(value) ? JS_ToCStringLen(context, &length, value) : NULL;
    if (text && strlen(text) == length) return text;
    JS_FreeCString(context, text);
    return NULL;
}

const char *find_word(const combo_turn_start *data) {
    static const char *word;
    JSValue fields[] = {JS_NewUint32(context, data->turn), JS_NewUint32(context, data->time_ms),
                        JS_NewBool(context, data->hidden)};
    JSValue record = new_record(turn_start_type, fields);
    JSValue result = call_hook(find_word_hook, 1, &record);
    JS_FreeCString(context, word);
    word = as_text(result);
    if (word) JS_FreeValue(context, result);
    else refuse_move("", result, "a word is a string of 9 letters from a to z");
    return word;
}

NATIVE(js_score) {
    if (!JS_IsString(argv[0])) return JS_ThrowTypeError(ctx, "score takes a string");
    const char *word = as_text(argv[0]);
    uint32_t points = combo_score(word);
    JS_FreeCString(ctx, word);
    return JS_NewUint32(ctx, points);
}

void prepare_combo(void) {
    static const char *const fields[] = {"turn", "time_ms", "hidden"};
    find_word_hook = new_hook("findWord", true);
    turn_start_type = record_type_of(fields, COUNT(fields));
}

void enter_combo(void) { set_global("score", JS_NewCFunction(context, js_score, "score", 1)); }
