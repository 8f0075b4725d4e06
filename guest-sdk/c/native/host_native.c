// Stands in for the host's services in a unit test.
#include "host_native.h"

#include <stdio.h>
#include <stdlib.h>

#include "host.h"

// Nothing meters native code, so asking must cost something for a timed search to end.
enum { PRICE_OF_ASKING = 10000, FIRST_FUEL = 100000000 };

static uint64_t fuel_left = FIRST_FUEL;

void host_set_fuel(uint64_t fuel) { fuel_left = fuel; }

void host_spend_fuel(uint64_t price) { fuel_left -= price < fuel_left ? price : fuel_left; }

uint64_t host_fuel_left(void) {
    uint64_t before = fuel_left;
    host_spend_fuel(PRICE_OF_ASKING);
    return before;
}

void host_log(const char *text) { puts(text); }

void host_crash(const char *message) {
    (void)fflush(stdout);
    (void)fprintf(stderr, "%s\n", message);
    abort();
}
