// A unit test, which runs on your own machine. sdk/native stands in for the host.
#include <assert.h>
#include <stdio.h>

#include "sutda.h"

static void raises_with_the_best_hand_and_dies_with_the_worst(void) {
    sutda_turn_start data = {.my_cards = {3, 8}, .op_card = 5, .my_money = 100, .op_money = 100};
    sutda_turn move = on_turn_start(&data);
    assert(move.action == SUTDA_RAISE && move.money == 3);

    data.my_cards = (sutda_hand){4, 6};
    assert(on_turn_start(&data).action == SUTDA_DIE);
}

int main(void) {
    raises_with_the_best_hand_and_dies_with_the_worst();
    puts("ok");
}
