// A Combo bot in C: define find_word. wit/combo.wit documents each field.
#ifndef SUTDA_HOST_COMBO_H
#define SUTDA_HOST_COMBO_H

#include "host.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { COMBO_WORD_LENGTH = 9 };

typedef struct {
    uint32_t turn, time_ms;
    bool hidden;
} combo_turn_start;

// Returns nine letters and a NUL, in storage that outlives the call (a static array, say).
const char *find_word(const combo_turn_start *data);

// What the word scores on this turn's table, at a price of 100,000 fuel.
uint32_t combo_score(const char *word);

#ifdef __cplusplus
}
#endif
#endif
