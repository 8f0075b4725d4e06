// A Sutda bot. sdk/sutda.hpp declares all five hooks and the helpers.
#include <iostream>

#include "sutda.hpp"

// Each game starts with a fresh one.
class Mine : public sutda::Bot {
    int rounds_won = 0;

    sutda::Turn on_turn_start(const sutda::TurnStart &data) override {
        // How many of the 17 unseen cards would leave the opponent with the worse hand.
        int wins = data.wins();
        if (wins >= 16) return data.raise(3);
        if (wins >= 6) return data.call();
        return data.die();
    }

    void on_round_end(const sutda::RoundEnd &data) override { rounds_won += data.win == 1; }

    void on_game_end(const sutda::GameEnd &) override {
        std::cout << "won " << rounds_won << " rounds\n";
    }
};

SUTDA_BOT(Mine)
