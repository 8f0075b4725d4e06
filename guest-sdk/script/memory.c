// Keeps the host's view of the memory whole. A runtime that has run out of fuel can no longer say
// where it was, so the host reads that for itself.
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "script.h"

enum { PAGE_BYTES = 64 * 1024 };

static const void *root;
static bool has_grown_unseen;
// The compiler takes realloc for a function that cannot read it.
static volatile bool is_making_room_for_host;

void show_growth(void) {
    if (!has_grown_unseen || !root || is_making_room_for_host) return;
    has_grown_unseen = false;
    source_show_memory(NULL, __builtin_wasm_memory_size(0) * PAGE_BYTES, root);
}

void show_calls(const void *interpreter) {
    root = interpreter;
    has_grown_unseen = true;
    show_growth();
}

// In place of the C SDK's. A component must not call the host while the host waits for room.
EXPORT("cabi_realloc") void *abi_realloc(void *old, size_t old_size, size_t align, size_t size) {
    is_making_room_for_host = true;
    void *room = realloc(old, size ? size : 1);
    is_making_room_for_host = false;
    if (!room) __builtin_trap();
    return room;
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
    has_grown_unseen = true;
    show_growth();
    return (void *)(old_pages * PAGE_BYTES);
}
// NOLINTEND(performance-no-int-to-ptr,readability-inconsistent-declaration-parameter-name)
