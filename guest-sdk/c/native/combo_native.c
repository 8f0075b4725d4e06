// Stands in for the host's judge of words in a unit test.
#include "combo_native.h"

#include <string.h>

enum { PRICE_OF_SCORE = 100000 };

static uint32_t (*judge_of_test)(const char *word);

void combo_set_score(uint32_t (*judge)(const char *word)) { judge_of_test = judge; }

uint32_t combo_score(const char *word) {
    if (!judge_of_test) host_crash("a unit test must call combo_set_score before combo_score");
    host_spend_fuel(PRICE_OF_SCORE);
    size_t letters = word ? strspn(word, "abcdefghijklmnopqrstuvwxyz") : 0;
    return letters == COMBO_WORD_LENGTH && !word[letters] ? judge_of_test(word) : 0;
}
