// For a unit test on your own machine: what the host would say. The files beside this one stand in
// for the host, and `sutda-host build` passes them over.
#ifndef SUTDA_HOST_HOST_NATIVE_H
#define SUTDA_HOST_HOST_NATIVE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Sets the fuel that is left. It starts at 100 million, and falls only by 10,000 for each
// host_fuel_left and 100,000 for each combo_score.
void host_set_fuel(uint64_t fuel);

// Takes that much from the fuel that is left, or all of it.
void host_spend_fuel(uint64_t price);

#ifdef __cplusplus
}
#endif
#endif
