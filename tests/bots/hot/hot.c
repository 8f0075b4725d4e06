// Its planted hot function does three times the work of the cool one.
#include "sutda.h"

__attribute__((noinline)) static uint32_t cool_spot(uint32_t state) {
    for (uint32_t step = 0; step < 3000; step++) state = (state * 31 + step) % 1009;
    return state;
}

__attribute__((noinline)) static uint32_t hot_spot(uint32_t state) {
    for (uint32_t step = 0; step < 9000; step++) state = (state * 31 + step) % 1009;
    return state;
}

sutda_turn on_turn_start(const sutda_turn_start *data) {
    return cool_spot(data->pot) + hot_spot(data->pot) > 0 ? sutda_call(data) : sutda_die();
}
