// A Numfield bot. sdk/numfield.h declares all four hooks.
#include "numfield.h"

// Variables last for one game.
static numfield_setup game;

static int min(int a, int b) { return a < b ? a : b; }

void priv_init(const numfield_setup *setup) { game = *setup; }

int initial_turn(void) { return 1; }

// Index 0 of both arrays is you.
int turn(int last_turns[], int scores[], int carry_over, int turn_no) {
    // Outbid the lowest bet when the carry-over pays for it.
    int lowest = game.max_playable_number;
    for (int other = 1; other < game.opponents; other++) {
        if (last_turns[other] > 0) lowest = min(lowest, last_turns[other]);
    }
    int bet = carry_over > lowest ? lowest + 1 : 1;
    return min(bet, min(game.max_playable_number, scores[0]));
}
