// A unit test, which runs on your own machine. sdk/native stands in for the host.
#include <cassert>
#include <iostream>
#include <string_view>

#include "plugin.hpp"

static void makes_the_only_legal_move() {
    start_up();  // Makes a fresh bot, whose hook is the function of plugin.h.
    std::string_view move = act(json_parse(R"({"legal": [{"take":2}]})"));
    assert(move == R"({"take":2})");
}

int main() {
    makes_the_only_legal_move();
    std::cout << "ok\n";
}
