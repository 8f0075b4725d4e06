// Logs what the SDK's helpers answer. tests/e2e/vectors.rs fills in the situations and reads the log.
#include <stdio.h>

#include "sutda.h"

static const char situations[] = "SITUATIONS";

static void log_hand(sutda_hand hand) {
    printf("%d | %d %d | %s |", sutda_rank(hand), hand.open, hand.hidden, sutda_name(hand));
    for (uint8_t card = 1; card <= 20; card++) {
        if (card != hand.open && card != hand.hidden) printf(" %d", sutda_wins(hand, card));
    }
    printf(" |");
    for (uint8_t card = 1; card <= 20; card++) {
        if (card != hand.open && card != hand.hidden) printf(" %.0f", sutda_odds(hand, card) * 1e4);
    }
    printf("\n");
}

static void log_moves(uint32_t bet, uint32_t my_money, uint32_t op_money, uint32_t amount) {
    const char *actions[] = {[SUTDA_RAISE] = "raise", [SUTDA_CALL] = "call", [SUTDA_DIE] = "die"};
    sutda_turn_start data = {{1, 2}, 3, {SUTDA_RAISE, bet}, my_money, op_money, bet};
    sutda_turn moves[] = {sutda_raise(&data, amount), sutda_call(&data), sutda_die()};
    printf("%d %d", sutda_can_call(&data), sutda_can_raise(&data));
    for (int i = 0; i < 3; i++) printf(" | %s %u", actions[moves[i].action], moves[i].money);
    printf("\n");
}

void on_game_start(const sutda_game_start *data) {
    (void)data;
    for (uint8_t open = 1; open <= 20; open++) {
        for (uint8_t hidden = 1; hidden <= 20; hidden++) {
            if (open != hidden) log_hand((sutda_hand){open, hidden});
        }
    }
    uint32_t bet, my_money, op_money, amount;
    int length;
    for (const char *rest = situations;
         sscanf(rest, "%u %u %u %u%n", &bet, &my_money, &op_money, &amount, &length) == 4;
         rest += length) {
        log_moves(bet, my_money, op_money, amount);
    }
}

sutda_turn on_turn_start(const sutda_turn_start *data) {
    (void)data;
    return sutda_die();
}
