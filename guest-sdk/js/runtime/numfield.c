// Numfield's hooks and globals.
#include "numfield.h"

#include <stdio.h>

#include "runtime.h"

enum { MOST_PLAYERS = 16 };

static hook init_hook, initial_turn_hook, turn_hook, destroy_hook;
static numfield_setup game;

void priv_init(const numfield_setup *setup) {
    game = *setup;
    set_global("maxSteps", JS_NewInt32(context, game.max_steps));
    set_global("maxPlayableNumber", JS_NewInt32(context, game.max_playable_number));
    set_global("stepBonus", JS_NewInt32(context, game.step_bonus));
    set_global("opponents", JS_NewInt32(context, game.opponents));
    call_hook(init_hook, 0, NULL);
}

static int read_bet(JSValue result) {
    int64_t bet = 0;
    if (!is_whole_number(result, INT32_MIN, INT32_MAX, &bet)) {
        char rule[64];
        (void)snprintf(rule, sizeof rule, "a bet must be a whole number from 0 to %d",
                       game.max_playable_number);
        refuse_move("", result, rule);
    }
    return (int)bet;
}

static JSValue by_player(const int numbers[]) {
    JSValue values[MOST_PLAYERS];
    for (int seat = 0; seat < game.opponents; seat++) {
        values[seat] = JS_NewInt32(context, numbers[seat]);
    }
    return JS_NewArrayFrom(context, game.opponents, values);
}

int initial_turn(void) { return read_bet(call_hook(initial_turn_hook, 0, NULL)); }

int turn(int last_turns[], int scores[], int carry_over, int turn_no) {
    JSValue arguments[] = {by_player(last_turns), by_player(scores),
                           JS_NewInt32(context, carry_over), JS_NewInt32(context, turn_no)};
    return read_bet(call_hook(turn_hook, COUNT(arguments), arguments));
}

void destroy(void) { call_hook(destroy_hook, 0, NULL); }

void prepare_numfield(void) {
    init_hook = new_hook("priv_init", false);
    initial_turn_hook = new_hook("initial_turn", true);
    turn_hook = new_hook("turn", true);
    destroy_hook = new_hook("destroy", false);
}
