// One strategy in each language: bet on good hands, and call more against a frequent big bettor.
#include <stdio.h>

#include "sutda.h"

static int rounds, big_bets;

void on_round_start(const sutda_round_start *data) {
    rounds++;
    printf("%s has rank %d\n", sutda_name(data->my_cards), sutda_rank(data->my_cards));
}

sutda_turn on_turn_start(const sutda_turn_start *data) {
    int wins = sutda_wins(data->my_cards, data->op_card);
    uint32_t bet = data->op_turn_result.money;
    if (bet > 1) big_bets++;
    if (wins >= 16) return sutda_raise(data, 2 * bet + 8);
    if (bet <= 1) return wins >= 12 ? sutda_raise(data, 4) : sutda_call(data);
    double needed = 4 * big_bets > rounds ? 0.6 : 0.8;
    return sutda_odds(data->my_cards, data->op_card) > needed ? sutda_call(data) : sutda_die();
}
