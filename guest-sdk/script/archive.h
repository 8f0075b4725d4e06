// Named files in one block of bytes, which is searched where it lies.
// host/sandbox/src/runtimes/archive.rs writes it.
#ifndef SUTDA_HOST_ARCHIVE_H
#define SUTDA_HOST_ARCHIVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// `name` and `data` count from the start of the archive.
typedef struct {
    uint32_t name, name_length, data, data_length;
} archive_entry;

// The entries are in the order of their names' bytes. Then come the names, and then the data.
typedef struct {
    uint32_t count;
    // The size of all but the data.
    uint32_t index_length;
    archive_entry entries[];
} archive;

static inline const char *archive_at(const archive *files, uint32_t offset) {
    return (const char *)files + offset;
}

// The position of the first entry whose name is not before this one.
uint32_t archive_search(const archive *files, const char *name, size_t length);
// Whether there is an entry at `position`, with a name that starts so.
bool archive_starts_with(const archive *files, uint32_t position, const char *start, size_t length);
// Null if there is none.
const archive_entry *archive_find(const archive *files, const char *name, size_t length);

#endif
