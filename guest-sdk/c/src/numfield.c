// Connects wit/numfield.wit to the hooks of numfield.h.
#include "numfield.h"

#include <stdlib.h>

#include "abi.h"

#define HOOK(name) EXPORT("sutda-host:numfield/hooks@1.0.0#" name)

OPTIONAL void priv_init(const numfield_setup *setup) { (void)setup; }
OPTIONAL void destroy(void) {}

HOOK("priv-init") void export_priv_init(int max_steps, int max_bet, int step_bonus, int opponents) {
    priv_init(&(numfield_setup){max_steps, max_bet, step_bonus, opponents});
    abi_hook_done();
}

HOOK("initial-turn") int export_initial_turn(void) {
    int bet = initial_turn();
    abi_hook_done();
    return bet;
}

HOOK("turn")
int export_turn(int *last_turns, size_t bet_count, int *scores, size_t score_count, int carry_over,
                int turn_no) {
    (void)bet_count, (void)score_count;
    int bet = turn(last_turns, scores, carry_over, turn_no);
    free(last_turns);
    free(scores);
    abi_hook_done();
    return bet;
}

HOOK("destroy") void export_destroy(void) {
    destroy();
    abi_hook_done();
}
