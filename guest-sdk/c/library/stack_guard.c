// Debian builds the helpers for __int128 with a stack protector, which its wasi-libc does not have.
#include <stdint.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler calls them by these names
__attribute__((weak)) uintptr_t __stack_chk_guard = 0x2f6b0a00;

__attribute__((weak)) void __stack_chk_fail(void) { __builtin_trap(); }
// NOLINTEND(bugprone-reserved-identifier)
