// A bot for a plug-in game, whose rules say what a view and a move hold. sdk/plugin.h reads them.
#include <stdio.h>
#include <stdlib.h>

#include "plugin.h"

const char *act(const json_value *view) {
    // Many games list the legal moves. If yours does not, start from what this prints.
    const json_value *legal = json_get(view, "legal");
    if (legal->length == 0) {
        puts(view->text);
        return json_format("%d", 0);
    }
    return json_at(legal, rand() % legal->length)->text;
}
