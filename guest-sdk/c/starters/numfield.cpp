// A Numfield bot. sdk/numfield.hpp declares all four hooks.
#include <algorithm>
#include <vector>

#include "numfield.hpp"

// Each game starts with a fresh one.
class Mine : public numfield::Bot {
    int initial_turn() override { return 1; }

    // Index 0 of both vectors is you.
    int turn(std::vector<int> last_turns, std::vector<int> scores, int carry_over, int) override {
        // Outbid the lowest bet when the carry-over pays for it.
        int lowest = setup.max_playable_number;
        for (int other = 1; other < setup.opponents; other++) {
            if (last_turns[other] > 0) lowest = std::min(lowest, last_turns[other]);
        }
        int bet = carry_over > lowest ? lowest + 1 : 1;
        return std::min({bet, setup.max_playable_number, scores[0]});
    }
};

NUMFIELD_BOT(Mine)
