// The same in each compiled language: it logs a parameter of each type, and what one call costs.
#include <bit>
#include <cstdlib>
#include <iostream>
#include <string>

#include "sutda.hpp"

// The SDK must leave the name free.
const int param = host::param("EARLY", 7);

class Params : public sutda::Bot {
    void on_game_start(const sutda::GameStart &) override {
        std::cout << "EARLY " << param << '\n'
                  << "REAL " << std::bit_cast<std::uint64_t>(host::param("REAL", 0.5)) << '\n'
                  << "SHORT " << std::bit_cast<std::uint32_t>(host::param("SHORT", 0.5F)) << '\n'
                  << "WHOLE " << host::param(std::string("WHOLE"), 3) << '\n'
                  << "LONG " << host::param("LONG", 4LL) << '\n'
                  << "FLAG " << std::boolalpha << host::param("FLAG", true) << '\n'
                  << "TEXT " << host::param("TEXT", "plain") << '\n';
        const char *text = std::getenv("TEXT");
        host::log(std::string("getenv ") + (text ? text : "nothing"));

        std::uint64_t before = host::fuel_left();
        for (int call = 0; call < 100; call++) host::param("REAL", 0.5);
        std::uint64_t cost = (before - host::fuel_left()) / 100;
        std::cout << "cost " << cost << '\n';
    }

    sutda::Turn on_turn_start(const sutda::TurnStart &data) override { return data.call(); }
};

SUTDA_BOT(Params)
