// A unit test, which runs on your own machine. sdk/native stands in for the host.
#include <algorithm>
#include <cassert>
#include <iostream>
#include <string_view>

#include "combo.hpp"
#include "native/combo_native.h"

static void climbs_to_the_best_word_and_stops_in_time() {
    start_up();  // Makes a fresh bot, whose hook is the function of combo.h.
    combo_set_score([](const char *word) {
        return static_cast<std::uint32_t>(std::count(word, word + COMBO_WORD_LENGTH, 'a'));
    });
    host_set_fuel(1'000'000'000);
    combo::TurnStart data{.turn = 1, .time_ms = 1000, .hidden = true};
    std::string_view word = find_word(&data);
    assert(word == "aaaaaaaaa");
    assert(host::fuel_left() > 0);
}

int main() {
    climbs_to_the_best_word_and_stops_in_time();
    std::cout << "ok\n";
}
