// For a unit test of a Sutda bot on your own machine.
#ifndef SUTDA_HOST_SUTDA_NATIVE_H
#define SUTDA_HOST_SUTDA_NATIVE_H

#include "host_native.h"
#include "sutda.h"
#include "sutda_state.h"

// Sets the rules that sutda_call goes by. They start as classic.
static inline void sutda_set_rules(sutda_rules rules) { sutda_rules_in_play = rules; }

#endif
