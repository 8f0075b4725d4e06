// Keeps the host's view of the memory whole. A runtime that has run out of fuel can no longer say
// where it was, so the host reads that for itself.
#include <errno.h>
#include <unistd.h>

#include "script.h"

enum { PAGE_BYTES = 64 * 1024 };

static const void *root;

static void show_memory(void) {
    if (root) source_show_memory(NULL, __builtin_wasm_memory_size(0) * PAGE_BYTES, root);
}

void show_calls(const void *interpreter) {
    root = interpreter;
    show_memory();
}

// It takes the place of the C library's, through which malloc asks for whole pages.
// NOLINTBEGIN(performance-no-int-to-ptr,readability-inconsistent-declaration-parameter-name)
void *sbrk(intptr_t bytes) {
    if (bytes == 0) return (void *)(__builtin_wasm_memory_size(0) * PAGE_BYTES);
    size_t old_pages = __builtin_wasm_memory_grow(0, (size_t)bytes / PAGE_BYTES);
    if (old_pages == SIZE_MAX) {
        errno = ENOMEM;
        return (void *)-1;
    }
    show_memory();
    return (void *)(old_pages * PAGE_BYTES);
}
// NOLINTEND(performance-no-int-to-ptr,readability-inconsistent-declaration-parameter-name)
