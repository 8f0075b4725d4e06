// What the host offers in every game. printf and std::cout reach the log too.
#ifndef SUTDA_HOST_HOST_H
#define SUTDA_HOST_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "host_param.h"

#ifdef __cplusplus
extern "C" {
#endif

// Optional: define it to prepare tables on the start-up allowance of fuel, before the first hook.
void start_up(void);

// Adds one entry to the bot's log.
void host_log(const char *text);

// The fuel that the running hook may still spend. One unit is one nanosecond on the clock.
uint64_t host_fuel_left(void);

// Gives up the game with a `crash` fault.
__attribute__((noreturn)) void host_crash(const char *message);

#ifdef __cplusplus
}
#endif
#endif
