// Makes the C library behave as authors expect of a program that has no main.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "abi.h"
#include "host.h"

OPTIONAL void start_up(void) {}

// The priority puts it before the author's own static constructors.
__attribute__((constructor(101))) static void prepare_library(void) {
    // Whole lines go out at once, so that a fault loses none of them.
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    // Unseeded, rand would give the same numbers in every game.
    unsigned seed = 0;
    if (getentropy(&seed, sizeof seed) == 0) srand(seed);
}

void abi_hook_done(void) { (void)fflush(stdout); }

EXPORT("sutda-host:host/startup@1.0.0#start") void export_start(void) {
    start_up();
    abi_hook_done();
}
