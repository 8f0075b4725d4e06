// A Combo bot in C++: derive from combo::Bot and name your class in COMBO_BOT.
#pragma once

#include <string>

#include "combo.h"
#include "host.hpp"

// Contest code may have made `int` a macro.
#pragma push_macro("int")
#undef int

namespace combo {

using TurnStart = combo_turn_start;

// What the word scores on this turn's table, at a price of 100,000 fuel.
inline int score(const std::string &word) { return static_cast<int>(combo_score(word.c_str())); }

struct Bot {
    virtual ~Bot() = default;
    // Returns nine letters from a to z.
    virtual std::string find_word(const TurnStart &data) = 0;
};

}  // namespace combo

#pragma pop_macro("int")

#define COMBO_BOT(Type)                                   \
    HOST_DEFINE_BOT(combo::Bot, Type)                     \
    const char *find_word(const combo_turn_start *data) { \
        static std::string word;                          \
        word = host_bot->find_word(*data);                \
        return word.c_str();                              \
    }
