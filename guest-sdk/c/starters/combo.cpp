// A Combo bot. sdk/combo.hpp declares the hook and combo::score.
#include <iostream>
#include <random>
#include <string>

#include "combo.hpp"

// Each game starts with a fresh one.
class Mine : public combo::Bot {
    std::mt19937 random{std::random_device{}()};

    std::string find_word(const combo::TurnStart &) override {
        std::string best = "zzzzzzzzz";
        int best_points = 0;
        // Change one letter at a time, and keep what helps. Each try costs a little over 100,000 fuel.
        // Under equal-work, printing at the end can cost compiled code a million.
        while (host::fuel_left() > 3'000'000) {
            std::string word = best;
            word[random() % word.size()] = static_cast<char>('a' + random() % 26);
            if (int points = combo::score(word); points >= best_points) {
                best = word;
                best_points = points;
            }
        }
        std::cout << best << " scores " << best_points << '\n';
        return best;
    }
};

COMBO_BOT(Mine)
