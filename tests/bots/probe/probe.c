// The same in each language: one round shows what a bot can see, and more rounds choose a fault.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "sutda.h"

static void *volatile kept;

__attribute__((noinline)) static void explode(uint32_t rounds) { assert(rounds != 2 && "boom"); }

static int dive(uint32_t depth) {
    volatile int room[8] = {0};
    return depth == 0 ? 0 : dive(depth - 1) + room[depth % 8];
}

void on_game_start(const sutda_game_start *data) {
    explode(data->rounds);
    if (data->rounds == 3) kept = malloc(100 << 20);
    if (data->rounds == 4) printf("%d\n", dive(UINT32_MAX));
    assert(!fopen("probe.txt", "w") && !getenv("PATH"));

    uint64_t fuel = host_fuel_left();
    usleep(50000);
    printf("spent %llu\n", (fuel - host_fuel_left()) / 1000000);
    printf("random %d\n", rand());
    (void)fprintf(stderr, "year %lld\n", 1970 + time(NULL) / 31556952);
    host_log("logged");
}

sutda_turn on_turn_start(const sutda_turn_start *data) { return sutda_call(data); }
