// A Combo bot. sdk/combo.h declares the hook and combo_score.
#include <stdio.h>
#include <stdlib.h>

#include "combo.h"

const char *find_word(const combo_turn_start *data) {
    static char best[] = "zzzzzzzzz";
    uint32_t best_points = 0;
    // Change one letter at a time, and keep what helps. Each try costs a little over 100,000 fuel.
    // Under equal-work, printing at the end can cost compiled code a million.
    while (host_fuel_left() > 3000000) {
        int at = rand() % COMBO_WORD_LENGTH;
        char before = best[at];
        best[at] = (char)('a' + rand() % 26);
        uint32_t points = combo_score(best);
        if (points >= best_points) best_points = points;
        else best[at] = before;
    }
    printf("%s scores %u\n", best, best_points);
    return best;
}
