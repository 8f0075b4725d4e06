// For a unit test of a Combo bot on your own machine.
#ifndef SUTDA_HOST_COMBO_NATIVE_H
#define SUTDA_HOST_COMBO_NATIVE_H

#include "combo.h"
#include "host_native.h"

#ifdef __cplusplus
extern "C" {
#endif

// Sets what combo_score says of nine letters from a to z.
void combo_set_score(uint32_t (*judge)(const char *word));

#ifdef __cplusplus
}
#endif
#endif
