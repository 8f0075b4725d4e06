// Monte Carlo search for 95 ms, the same in each language. It scores words itself on the classic
// table, and asks the host on a hidden one.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "combo.h"

static const long long SEARCH_NS = 95000000;

typedef struct {
    char letters[COMBO_WORD_LENGTH + 1];
} word;

static long long now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static bool starts(const char *text, const char *combo) {
    return text[0] == combo[0] && text[1] == combo[1] && (!combo[2] || text[2] == combo[2]);
}

static uint32_t classic_score(const char *text) {
    uint32_t base = (strchr("aeiou", text[0]) ? 6 : 0) + (strchr("pqrwz", text[8]) ? 3 : 0);
    uint32_t multiplier = 1;
    for (const char *at = text; *at; at++) {
        base += 1 + (*at > 'c') + (*at > 'o');
        if (starts(at, "ma") || starts(at, "or") || starts(at, "ed")) multiplier *= 2;
        if (starts(at, "nom") || starts(at, "omg") || starts(at, "lol") || starts(at, "afk")) {
            multiplier *= 3;
        }
    }
    return base * multiplier + (strcmp(text, "codingame") == 0 ? 500 : 0);
}

const char *find_word(const combo_turn_start *data) {
    static word best;
    long long deadline = now_ns() + SEARCH_NS;
    uint32_t best_points = 0, tries = 0;
    for (; now_ns() < deadline; tries++) {
        word next = {0};
        for (int at = 0; at < COMBO_WORD_LENGTH; at++) next.letters[at] = (char)('a' + rand() % 26);
        uint32_t points = data->hidden ? combo_score(next.letters) : classic_score(next.letters);
        if (points > best_points) best = next, best_points = points;
    }
    printf("%u tries for %u points\n", tries, best_points);
    return best.letters;
}
