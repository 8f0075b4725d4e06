// What the host offers in every game, for C++. std::cout reaches the log too.
#pragma once

#include <cstdint>
#include <string>

#include "host.h"

// For a bot that has a `param` of its own beside `using namespace host`.
#ifndef HOST_WITHOUT_PARAM
#include "host_param.hpp"
#endif

namespace host {

// Adds one entry to the bot's log.
inline void log(const std::string &text) { host_log(text.c_str()); }

// The fuel that the running hook may still spend. One unit is one nanosecond on std::chrono's clocks.
inline std::uint64_t fuel_left() { return host_fuel_left(); }

}  // namespace host

// Makes the game's one `Type` on the start-up allowance of fuel, and reaches it as a `Base`.
#define HOST_DEFINE_BOT(Base, Type) \
    static Base *host_bot;          \
    void start_up() { host_bot = new Type(); }
