// A Numfield bot in C: define initial_turn and turn. wit/numfield.wit documents the hooks.
#ifndef SUTDA_HOST_NUMFIELD_H
#define SUTDA_HOST_NUMFIELD_H

#include "host.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    int max_steps, max_playable_number, step_bonus;
    // The number of players, you included, and so the length of both arrays in `turn`.
    int opponents;
} numfield_setup;

void priv_init(const numfield_setup *setup);
int initial_turn(void);
// Index 0 is you. The arrays are yours to change, and last until the hook returns.
int turn(int last_turns[], int scores[], int carry_over, int turn_no);
void destroy(void);

#ifdef __cplusplus
}
#endif
#endif
