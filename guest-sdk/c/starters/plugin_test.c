// A unit test, which runs on your own machine. sdk/native stands in for the host.
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "plugin.h"

static void makes_the_only_legal_move(void) {
    const char *move = act(json_parse("{\"legal\": [{\"take\":2}]}"));
    assert(strcmp(move, "{\"take\":2}") == 0);
}

int main(void) {
    makes_the_only_legal_move();
    puts("ok");
}
