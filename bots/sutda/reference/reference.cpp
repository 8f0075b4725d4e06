// One strategy in each language: bet on good hands, and call more against a frequent big bettor.
#include <string>

#include "sutda.hpp"

class Reference : public sutda::Bot {
    int rounds = 0, big_bets = 0;

    void on_round_start(const sutda::RoundStart &data) override {
        rounds++;
        host::log(sutda::name(data.my_cards) + " has rank " +
                  std::to_string(sutda::rank(data.my_cards)));
    }

    sutda::Turn on_turn_start(const sutda::TurnStart &data) override {
        auto bet = data.standing_bet();
        if (bet > 1) big_bets++;
        if (data.wins() >= 16) return data.raise(2 * bet + 8);
        if (bet <= 1) return data.wins() >= 12 ? data.raise(4) : data.call();
        double needed = 4 * big_bets > rounds ? 0.6 : 0.8;
        return data.odds() > needed ? data.call() : data.die();
    }
};

SUTDA_BOT(Reference)
