// TeaVM throws with longjmp, which WASI's library lacks. clang turns these two into WebAssembly
// exceptions and calls to jumps.c.
#pragma once

#include <stdint.h>

typedef struct java_jump {
    void *invocation;
    uint32_t label;
    // What is thrown, in the layout that clang expects.
    struct {
        struct java_jump *target;
        int value;
    } thrown;
} jmp_buf[1];

__attribute__((returns_twice)) int setjmp(jmp_buf target);
__attribute__((noreturn)) void longjmp(jmp_buf target, int value);
