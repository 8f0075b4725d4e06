// What the Java glue imports and exports.
#pragma once

#include "abi.h"

void java_log(void *text, int32_t length);
void java_fail(int32_t kind, void *message, int32_t length, int32_t line);
void java_hook_done(void);
void *java_pair(int32_t first, int32_t second);
IMPORT("sutda-host:combo/scoring@1.0.0", "score") int32_t java_score(void *word, int32_t length);

double java_random(void);
void java_sleep(int64_t millis);

int32_t java_environment_length(int32_t index);
void java_environment_copy(int32_t index, void *room);
double java_parse_number(void *text);

void *java_heap_take(int32_t bytes);
void *java_heap_take_or_grow(int32_t bytes);
int32_t java_heap_free_bytes(void);
void java_heap_unmark_all(void);
int32_t java_heap_is_marked(void *object);
void java_heap_mark(void *object, int32_t bytes);
void *java_heap_next_marked(void);

int java_main(int count, char **arguments);

#define HOOK(game, name) EXPORT("sutda-host:" game "/hooks@1.0.0#" name)

HOOK("sutda", "on-game-start") void hook_game_start(int, int, int, int);
HOOK("sutda", "on-round-start") void hook_round_start(int, int, int, int, int, int, int);
HOOK("sutda", "on-turn-start") void *hook_turn_start(int, int, int, int, int, int, int, int, int);
HOOK("sutda", "on-round-end") void hook_round_end(int, int, int, int, int, int, int, int, int, int);
HOOK("sutda", "on-game-end") void hook_game_end(int, int, int);

HOOK("numfield", "priv-init") void hook_priv_init(int, int, int, int);
HOOK("numfield", "initial-turn") int hook_initial_turn(void);
HOOK("numfield", "turn") int hook_turn(void *, int, void *, int, int, int);
HOOK("numfield", "destroy") void hook_destroy(void);

HOOK("combo", "find-word") void *hook_find_word(int, int, int);

HOOK("plugin", "act") void *hook_act(void *, int);
