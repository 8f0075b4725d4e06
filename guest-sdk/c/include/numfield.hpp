// A Numfield bot in C++: derive from numfield::Bot and name your class in NUMFIELD_BOT.
#pragma once

#include <vector>

#include "host.hpp"
#include "numfield.h"

namespace numfield {

using Setup = numfield_setup;

struct Bot {
    // Filled in before priv_init.
    Setup setup{};

    virtual ~Bot() = default;
    virtual void priv_init() {}
    virtual int initial_turn() = 0;
    // Index 0 of both vectors is you, and the first turn_no is 1.
    virtual int turn(std::vector<int> last_turns, std::vector<int> scores, int carry_over,
                     int turn_no) = 0;
    virtual void destroy() {}
};

// A bet that does not fit must not wrap round to a legal one.
inline signed narrowed(long long bet) {
    return bet < INT32_MIN ? INT32_MIN : bet > INT32_MAX ? INT32_MAX : static_cast<signed>(bet);
}

}  // namespace numfield

// Contest code may have made `int` a macro, so the C hooks say `signed`.
#define NUMFIELD_BOT(Type)                                                                         \
    HOST_DEFINE_BOT(numfield::Bot, Type)                                                           \
    void priv_init(const numfield_setup *setup) {                                                  \
        host_bot->setup = *setup;                                                                  \
        host_bot->priv_init();                                                                     \
    }                                                                                              \
    signed initial_turn() { return numfield::narrowed(host_bot->initial_turn()); }                 \
    signed turn(signed bets[], signed scores[], signed carry_over, signed turn_no) {               \
        signed count = host_bot->setup.opponents;                                                  \
        return numfield::narrowed(                                                                 \
            host_bot->turn({bets, bets + count}, {scores, scores + count}, carry_over, turn_no));  \
    }                                                                                              \
    void destroy() { host_bot->destroy(); }
