// Connects wit/plugin.wit to the hook of plugin.h.
#include "plugin.h"

#include <stdlib.h>
#include <string.h>

#include "abi.h"

EXPORT("sutda-host:plugin/hooks@1.0.0#act") const abi_list *export_act(char *view, size_t length) {
    static abi_list answer;
    char *text = realloc(view, length + 1);
    if (!text) __builtin_trap();
    text[length] = '\0';
    const json_value *parsed = json_parse(text);
    free(text);
    const char *move = act(parsed);
    answer.start = move ? move : "null";
    answer.length = strlen(answer.start);
    abi_hook_done();
    return &answer;
}
