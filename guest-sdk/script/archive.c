#include "archive.h"

#include <string.h>

uint32_t archive_search(const archive *files, const char *name, size_t length) {
    uint32_t low = 0, high = files->count;
    while (low < high) {
        uint32_t middle = low + ((high - low) / 2);
        const archive_entry *entry = &files->entries[middle];
        size_t shared = entry->name_length < length ? entry->name_length : length;
        int order = memcmp(archive_at(files, entry->name), name, shared);
        if (order < 0 || (order == 0 && entry->name_length < length)) low = middle + 1;
        else high = middle;
    }
    return low;
}

bool archive_starts_with(const archive *files, uint32_t position, const char *start, size_t length) {
    const archive_entry *entry = &files->entries[position];
    return position < files->count && entry->name_length >= length &&
           memcmp(archive_at(files, entry->name), start, length) == 0;
}

const archive_entry *archive_find(const archive *files, const char *name, size_t length) {
    uint32_t position = archive_search(files, name, length);
    const archive_entry *entry = &files->entries[position];
    bool is_found = archive_starts_with(files, position, name, length);
    return is_found && entry->name_length == length ? entry : NULL;
}
