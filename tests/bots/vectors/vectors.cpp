// Logs what the SDK's helpers answer. tests/e2e/vectors.rs fills in the situations and reads the log.
#include <cmath>
#include <iostream>
#include <sstream>

#include "sutda.hpp"

using std::cout, std::uint32_t, std::uint8_t;

static void log_hand(sutda::Hand hand) {
    std::string wins, odds;
    for (uint8_t card = 1; card <= 20; card++) {
        if (card == hand.open || card == hand.hidden) continue;
        sutda::TurnStart view{{hand, card, {SUTDA_RAISE, 0}, 1, 1, 0}};
        wins += " " + std::to_string(view.wins());
        odds += " " + std::to_string(std::lround(view.odds() * 1e4));
    }
    cout << sutda::rank(hand) << " | " << +hand.open << ' ' << +hand.hidden << " | "
         << sutda::name(hand) << " |" << wins << " |" << odds << '\n';
}

static void log_moves(uint32_t bet, uint32_t my_money, uint32_t op_money, uint32_t amount) {
    const char *actions[] = {"raise", "call", "die"};
    sutda::TurnStart data{{{1, 2}, 3, {SUTDA_RAISE, bet}, my_money, op_money, bet}};
    cout << data.can_call() << ' ' << data.can_raise();
    for (sutda::Turn move : {data.raise(amount), data.call(), data.die()}) {
        cout << " | " << actions[move.action] << ' ' << move.money;
    }
    cout << '\n';
}

class Probe : public sutda::Bot {
    void on_game_start(const sutda::GameStart &) override {
        for (uint8_t open = 1; open <= 20; open++) {
            for (uint8_t hidden = 1; hidden <= 20; hidden++) {
                if (open != hidden) log_hand({open, hidden});
            }
        }
        std::istringstream situations("SITUATIONS");
        uint32_t bet, my_money, op_money, amount;
        while (situations >> bet >> my_money >> op_money >> amount) {
            log_moves(bet, my_money, op_money, amount);
        }
    }

    sutda::Turn on_turn_start(const sutda::TurnStart &data) override { return data.die(); }
};

SUTDA_BOT(Probe)
