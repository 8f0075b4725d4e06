// A unit test, which runs on your own machine. sdk/native stands in for the host.
#include <cassert>
#include <iostream>

#include "sutda.hpp"

static void raises_with_the_best_hand_and_dies_with_the_worst() {
    start_up();  // Makes a fresh bot, whose hooks are the functions of sutda.h.
    sutda::TurnStart data{};
    data.my_cards = {3, 8};
    data.op_card = 5;
    data.my_money = data.op_money = 100;
    sutda::Turn move = on_turn_start(&data);
    assert(move.action == SUTDA_RAISE && move.money == 3);

    data.my_cards = {4, 6};
    assert(on_turn_start(&data).action == SUTDA_DIE);
}

int main() {
    raises_with_the_best_hand_and_dies_with_the_worst();
    std::cout << "ok\n";
}
