// What the helpers must know that a turn's data does not say.
#ifndef SUTDA_STATE_H
#define SUTDA_STATE_H

#include "sutda.h"

// The rules of this game, from on_game_start onwards.
extern sutda_rules sutda_rules_in_play;

#endif
