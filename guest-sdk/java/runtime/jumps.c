// What clang calls in place of setjmp and longjmp.
#include <setjmp.h>

// WebAssembly's tag for a longjmp.
enum { JUMP_TAG = 1 };

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler calls them by these names
void __wasm_setjmp(struct java_jump *target, uint32_t label, void *invocation) {
    target->invocation = invocation;
    target->label = label;
}

uint32_t __wasm_setjmp_test(const struct java_jump *target, const void *invocation) {
    return target->invocation == invocation ? target->label : 0;
}

void __wasm_longjmp(struct java_jump *target, int value) {
    target->thrown.target = target;
    target->thrown.value = value ? value : 1;
    __builtin_wasm_throw(JUMP_TAG, &target->thrown);
}
// NOLINTEND(bugprone-reserved-identifier)
