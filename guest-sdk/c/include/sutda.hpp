// A Sutda bot in C++: derive from sutda::Bot and name your class in SUTDA_BOT.
// sutda.h documents the fields and the helpers.
#pragma once

#include <string>

#include "host.hpp"
#include "sutda.h"

// Contest code may have made `int` a macro.
#pragma push_macro("int")
#undef int

namespace sutda {

using Hand = sutda_hand;
using Turn = sutda_turn;
using GameStart = sutda_game_start;
using RoundStart = sutda_round_start;
using RoundEnd = sutda_round_end;
using GameEnd = sutda_game_end;

inline int rank(Hand hand) { return sutda_rank(hand); }
inline std::string name(Hand hand) { return sutda_name(hand); }

struct TurnStart : sutda_turn_start {
    int wins() const { return sutda_wins(my_cards, op_card); }
    double odds() const { return sutda_odds(my_cards, op_card); }
    // 0 when you open.
    std::uint32_t standing_bet() const { return op_turn_result.money; }
    bool can_call() const { return sutda_can_call(this); }
    bool can_raise() const { return sutda_can_raise(this); }
    Turn raise(std::uint32_t money) const { return sutda_raise(this, money); }
    Turn call() const { return sutda_call(this); }
    Turn die() const { return sutda_die(); }
};

struct Bot {
    virtual ~Bot() = default;
    virtual void on_game_start(const GameStart &) {}
    virtual void on_round_start(const RoundStart &) {}
    virtual Turn on_turn_start(const TurnStart &data) = 0;
    virtual void on_round_end(const RoundEnd &) {}
    virtual void on_game_end(const GameEnd &) {}
};

}  // namespace sutda

#pragma pop_macro("int")

#define SUTDA_BOT(Type)                                                                            \
    HOST_DEFINE_BOT(sutda::Bot, Type)                                                              \
    void on_game_start(const sutda_game_start *data) { host_bot->on_game_start(*data); }           \
    void on_round_start(const sutda_round_start *data) { host_bot->on_round_start(*data); }        \
    sutda_turn on_turn_start(const sutda_turn_start *data) {                                       \
        return host_bot->on_turn_start({*data});                                                   \
    }                                                                                              \
    void on_round_end(const sutda_round_end *data) { host_bot->on_round_end(*data); }              \
    void on_game_end(const sutda_game_end *data) { host_bot->on_game_end(*data); }
