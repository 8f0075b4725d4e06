// A unit test, which runs on your own machine. sdk/native stands in for the host.
#include <assert.h>
#include <stdio.h>

#include "numfield.h"

static void outbids_the_lowest_bet_only_when_the_carry_over_pays_for_it(void) {
    priv_init(&(numfield_setup){.max_steps = 100, .max_playable_number = 10, .opponents = 3});
    int last_turns[] = {1, 4, 7}, scores[] = {50, 50, 50};
    assert(turn(last_turns, scores, 9, 1) == 5);
    assert(turn(last_turns, scores, 0, 2) == 1);
}

int main(void) {
    outbids_the_lowest_bet_only_when_the_carry_over_pays_for_it();
    puts("ok");
}
