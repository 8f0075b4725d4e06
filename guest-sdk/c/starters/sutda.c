// A Sutda bot. sdk/sutda.h declares all five hooks and the helpers.
#include <stdio.h>

#include "sutda.h"

// Variables last for one game.
static int rounds_won;

sutda_turn on_turn_start(const sutda_turn_start *data) {
    // How many of the 17 unseen cards would leave the opponent with the worse hand.
    int wins = sutda_wins(data->my_cards, data->op_card);
    if (wins >= 16) return sutda_raise(data, 3);
    if (wins >= 6) return sutda_call(data);
    return sutda_die();
}

void on_round_end(const sutda_round_end *data) { rounds_won += data->win == 1; }

void on_game_end(const sutda_game_end *data) { printf("won %d rounds\n", rounds_won); }
