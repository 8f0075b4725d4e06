// A unit test, which runs on your own machine. sdk/native stands in for the host.
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "native/combo_native.h"

static uint32_t count_of_a(const char *word) {
    uint32_t count = 0;
    for (; *word; word++) count += *word == 'a';
    return count;
}

static void climbs_to_the_best_word_and_stops_in_time(void) {
    combo_set_score(count_of_a);
    host_set_fuel(1000000000);
    const char *word = find_word(&(combo_turn_start){.turn = 1, .time_ms = 1000, .hidden = true});
    assert(strcmp(word, "aaaaaaaaa") == 0);
    assert(host_fuel_left() > 0);
}

int main(void) {
    climbs_to_the_best_word_and_stops_in_time();
    puts("ok");
}
