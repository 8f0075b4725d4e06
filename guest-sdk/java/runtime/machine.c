// Chance and waiting. It takes the place of TeaVM's fiber.c, which needs signals.
#include <time.h>
#include <unistd.h>

#include "java.h"

enum { MILLIS_IN_A_SECOND = 1000, NANOS_IN_A_MILLI = 1000000 };

// SplitMix64, seeded from the seat's own stream.
double java_random(void) {
    static uint64_t state;
    static bool is_seeded;
    if (!is_seeded) is_seeded = getentropy(&state, sizeof state) == 0;
    uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

void java_sleep(int64_t millis) {
    long nanos = (long)(millis % MILLIS_IN_A_SECOND) * NANOS_IN_A_MILLI;
    nanosleep(&(struct timespec){millis / MILLIS_IN_A_SECOND, nanos}, NULL);
}

void teavm_initFiber(void) {}
void teavm_interrupt(void) {}
void teavm_waitFor(int64_t millis) { java_sleep(millis); }
