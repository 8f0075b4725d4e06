// The same in each compiled language: it logs a parameter of each type, and what one call costs.
#include <stdio.h>
#include <stdlib.h>

#include "sutda.h"

// The SDK must leave the name free.
static int param;

__attribute__((constructor)) static void read_early(void) { param = host_param("EARLY", 7); }

void on_game_start(const sutda_game_start *data) {
    union { double real; unsigned long long bits; } wide = {host_param("REAL", 0.5)};
    union { float real; unsigned bits; } narrow = {host_param("SHORT", 0.5F)};
    printf("EARLY %d\nREAL %llu\nSHORT %u\n", param, wide.bits, narrow.bits);
    printf("WHOLE %d\n", host_param("WHOLE", 3));
    printf("LONG %lld\n", host_param("LONG", 4LL));
    printf("FLAG %s\n", host_param("FLAG", true) ? "true" : "false");
    printf("TEXT %s\n", host_param("TEXT", "plain"));
    char line[80];
    const char *text = getenv("TEXT");
    (void)snprintf(line, sizeof line, "getenv %s", text ? text : "nothing");
    host_log(line);

    uint64_t before = host_fuel_left();
    for (int call = 0; call < 100; call++) host_param("REAL", 0.5);
    printf("cost %d\n", (int)((before - host_fuel_left()) / 100));
}

sutda_turn on_turn_start(const sutda_turn_start *data) { return sutda_call(data); }
