// Room for Java's objects, which never move. It takes the place of TeaVM's memory.c, and lies at the
// end of the bot's memory so that it can grow:
//
//     objects | a bit for each granule | objects that are marked but not yet looked into
//
// A collection sets the bits of all that is live. New objects then fill the gaps, so garbage costs
// no fuel to sweep.
#include <stdlib.h>
#include <string.h>

#include "java.h"

enum {
    PAGE = 1 << 16,
    MIB = 1 << 20,
    GRANULE = 8,
    WORD_BITS = 32,
    // A larger object does not make the smaller ones give up the gap that they are filling.
    SMALL_BYTES = 256,
    FIRST_HEAP = 2 * MIB,
    // The heap grows to this many times what is live, so that collections stay rare.
    ROOMINESS = 3,
    // Beyond this it grows only when it must, because the default limit of 64 MiB is near.
    USUAL_HEAP = 48 * MIB,
    LARGEST_HEAP = 1536 * MIB,
    // For the WASI adapter, the lists that the host passes, and the C library.
    C_HEAP = MIB,
};

void *teavm_gc_heapAddress;
int64_t teavm_gc_availableBytes, teavm_gc_minAvailableBytes, teavm_gc_maxAvailableBytes;
void ***teavm_gc_staticRoots;

static char *heap;
static size_t granules, live_bytes;
static uint32_t *taken;
static void **first_waiting, **next_waiting;
// The gap that is being filled.
static char *next, *gap_end;
// The granule from which to look for a large gap.
static size_t large_from;

static void run_out(char *why) {
    java_fail(FAULT_MEMORY, why, (int32_t)strlen(why), 0);
    __builtin_trap();
}

void teavm_outOfMemory(void) { run_out("asked for more memory than a Java bot can address"); }

static char *end_of_memory(void) {
    return (char *)(__builtin_wasm_memory_size(0) * PAGE);  // NOLINT(performance-no-int-to-ptr)
}

static void reach(const char *end) {
    if (end <= end_of_memory()) return;
    size_t pages = ((size_t)(end - end_of_memory()) + PAGE - 1) / PAGE;
    if (__builtin_wasm_memory_grow(0, pages) == SIZE_MAX) teavm_outOfMemory();
}

// malloc gets a fixed room, which is set aside first, so that nothing comes to lie after the heap.
void *sbrk(intptr_t more) {
    static char *unused, *end;
    if (!unused) {
        unused = end_of_memory();
        end = unused + C_HEAP;
        reach(end);
    }
    if (more < 0 || more > end - unused) {
        run_out("filled the 1 MiB that is kept for interned strings and direct buffers");
    }
    unused += more;
    return unused - more;
}

static size_t larger(size_t one, size_t other) { return one > other ? one : other; }
static size_t smaller(size_t one, size_t other) { return one < other ? one : other; }
static size_t granules_for(size_t bytes) { return (bytes + GRANULE - 1) / GRANULE; }
static size_t granule_at(const void *address) { return (size_t)((char *)address - heap) / GRANULE; }

static void grow_to(size_t bytes) {
    bytes = (bytes + PAGE - 1) / PAGE * PAGE;
    if (bytes <= granules * GRANULE) return;
    if (bytes > LARGEST_HEAP) teavm_outOfMemory();
    size_t old_bits = granules / 8, new_bits = bytes / GRANULE / 8;
    char *bits = heap + bytes;
    reach(bits + new_bits);
    memmove(bits, taken, old_bits);
    memset(bits + old_bits, 0, new_bits - old_bits);
    taken = (uint32_t *)bits;
    first_waiting = next_waiting = (void **)(bits + new_bits);
    granules = bytes / GRANULE;
    teavm_gc_availableBytes = (int64_t)bytes;
}

void teavm_initHeap(int64_t least, int64_t most) {
    (void)least, (void)most;
    sbrk(0);
    teavm_gc_heapAddress = next = gap_end = heap = end_of_memory();
    teavm_gc_minAvailableBytes = FIRST_HEAP;
    teavm_gc_maxAvailableBytes = USUAL_HEAP;
    grow_to(FIRST_HEAP);
}

static void set_taken(size_t first, size_t count) {
    for (uint32_t *word = taken + first / WORD_BITS, offset = first % WORD_BITS; count; offset = 0) {
        size_t here = smaller(count, WORD_BITS - offset);
        *word++ |= UINT32_MAX >> (WORD_BITS - here) << offset;
        count -= here;
    }
}

// The first such granule from `from` on, or the end of the heap.
static size_t find(bool is_taken, size_t from) {
    uint32_t flip = is_taken ? 0 : UINT32_MAX;
    for (; from < granules; from = (from / WORD_BITS + 1) * WORD_BITS) {
        uint32_t rest = (taken[from / WORD_BITS] ^ flip) >> from % WORD_BITS;
        if (rest) return from + (size_t)__builtin_ctz(rest);
    }
    return granules;
}

// Whether `count` granules are free from `first`. If not, `first` moves past what is in the way.
static bool is_free(size_t *first, size_t count) {
    for (size_t at = *first; at < *first + count; at = (at / WORD_BITS + 1) * WORD_BITS) {
        uint32_t rest = taken[at / WORD_BITS] >> at % WORD_BITS;
        if (!rest) continue;
        at += (size_t)__builtin_ctz(rest);
        if (at >= *first + count) break;
        *first = find(false, at);
        return false;
    }
    return true;
}

__attribute__((noinline)) static void *take_from_later_gap(size_t count) {
    bool is_small = count * GRANULE <= SMALL_BYTES;
    size_t first = larger(granule_at(gap_end), is_small ? 0 : large_from);
    do {
        if (first + count > granules) return NULL;
    } while (!is_free(&first, count));
    char *room = heap + first * GRANULE;
    if (is_small) {
        next = room + count * GRANULE;
        gap_end = heap + find(true, first + count) * GRANULE;
    } else {
        set_taken(first, count);
        large_from = first + count;
    }
    return room;
}

void *java_heap_take(int32_t bytes) {
    size_t count = granules_for((size_t)bytes);
    if (count * GRANULE > (size_t)(gap_end - next)) return take_from_later_gap(count);
    next += count * GRANULE;
    return next - count * GRANULE;
}

void *java_heap_take_or_grow(int32_t bytes) {
    size_t wanted = live_bytes + (size_t)bytes;
    if (wanted > granules * GRANULE / 2) {
        size_t roomy = wanted > USUAL_HEAP / ROOMINESS ? USUAL_HEAP : ROOMINESS * wanted;
        grow_to(larger(roomy, wanted + wanted / 16));
    }
    void *room = java_heap_take(bytes);
    if (room) return room;
    size_t used = granules;
    while (used > 0 && !taken[used / WORD_BITS - 1]) used -= WORD_BITS;
    grow_to(used * GRANULE + (size_t)bytes);
    return java_heap_take(bytes);
}

int32_t java_heap_free_bytes(void) { return (int32_t)(granules * GRANULE - live_bytes); }

void java_heap_unmark_all(void) {
    memset(taken, 0, granules / 8);
    next = gap_end = heap;
    large_from = live_bytes = 0;
}

// Null and constants lie before the heap, and count as marked.
int32_t java_heap_is_marked(void *object) {
    size_t at = granule_at(object);
    return (char *)object < heap || taken[at / WORD_BITS] >> at % WORD_BITS & 1;
}

void java_heap_mark(void *object, int32_t bytes) {
    size_t count = granules_for((size_t)bytes);
    set_taken(granule_at(object), count);
    live_bytes += count * GRANULE;
    if ((uintptr_t)next_waiting % PAGE == 0) reach((char *)(next_waiting + 1));
    *next_waiting++ = object;
}

void *java_heap_next_marked(void) { return next_waiting > first_waiting ? *--next_waiting : NULL; }

// The first slot holds the count.
void teavm_registerStaticGcRoots(void ***roots, int count) {
    static size_t total;
    void ***all = (void ***)realloc((void *)teavm_gc_staticRoots, (1 + total + count) * sizeof *all);
    if (!all) teavm_outOfMemory();
    for (int index = 0; index < count; index++) all[++total] = roots[index];
    all[0] = (void **)total;  // NOLINT(performance-no-int-to-ptr)
    teavm_gc_staticRoots = all;
}

void teavm_initStaticGcRoots(void) { teavm_registerStaticGcRoots(NULL, 0); }
