// A read-only file system: the standard library under /lib, and the bot's archive for the rest.
#include <stdlib.h>
#include <string.h>
#include <wasi/api.h>
#include <zlib.h>

#include "system.h"

#define LIBRARY "lib/"

enum { ROOT = 3, MOST_OPEN = 256, LONGEST_PATH = 1024 };

// A file, or else a folder.
typedef struct {
    const archive *archive;
    const archive_entry *file;
    // A folder's entries start at this position, and their names share this many bytes.
    uint32_t first, shared;
} node;

typedef struct {
    node node;
    const char *bytes;
    uint64_t size, position;
} open_file;

static const archive no_files;
static const archive *library, *project = &no_files;
// A place is free while it has no archive.
static open_file opened[MOST_OPEN] = {[ROOT] = {.node.archive = &no_files}};

// `cargo xtask embed` gives this a body that copies from a passive data segment, so the library
// takes none of a bot's memory. The pointer keeps any optimiser from inlining the placeholder.
EXPORT("copy-library") void copy_placeholder(void *to, uint32_t offset, uint32_t length) {
    memset(to, (int)offset, length);
    __builtin_trap();
}
static void (*volatile copy_library)(void *, uint32_t, uint32_t) = copy_placeholder;

static void *library_bytes(uint32_t offset, uint32_t length) {
    void *copy = malloc(length);
    if (!copy) abort();
    copy_library(copy, offset, length);
    return copy;
}

void mount_library(void) {
    archive header;
    copy_library(&header, 0, sizeof header);
    library = library_bytes(0, header.index_length);
}

void mount_project(const archive *files) { project = files; }

// Each file of the library is its size and then a zlib stream.
static uint32_t size_of(node found) {
    uint32_t size = found.file ? found.file->data_length : 0;
    if (found.file && found.archive == library) copy_library(&size, found.file->data, sizeof size);
    return size;
}

static const char *contents(node found) {
    if (found.archive != library) return archive_at(found.archive, found.file->data);
    uint32_t skipped = sizeof(uint32_t), length = found.file->data_length - skipped;
    uLongf size = size_of(found);
    Bytef *packed = library_bytes(found.file->data + skipped, length), *bytes = malloc(size + 1);
    if (!bytes || uncompress(bytes, &size, packed, length) != Z_OK) abort();
    free(packed);
    return (const char *)bytes;
}

// Writes each part with a slash after it, and returns the length. A backslash parts names too, as
// it does for an author on Windows.
static size_t normalise(const char *path, char *name) {
    size_t length = 0;
    while (*path) {
        size_t part = strcspn(path, "/\\");
        if (part == 2 && memcmp(path, "..", 2) == 0) {
            if (length > 0) length--;
            while (length > 0 && name[length - 1] != '/') length--;
        } else if (part > 1 || (part == 1 && *path != '.')) {
            memcpy(name + length, path, part);
            length += part;
            name[length++] = '/';
        }
        path += part + (path[part] != 0);
    }
    return length;
}

// The C library passes paths that end in a null, and resolves them against the root.
static int find(int folder, const char *path, size_t path_length, node *found) {
    if (folder != ROOT) return __WASI_ERRNO_NOTSUP;
    if (path_length >= LONGEST_PATH) return __WASI_ERRNO_NAMETOOLONG;
    char name[LONGEST_PATH];
    size_t length = normalise(path, name);
    bool is_library = length >= strlen(LIBRARY) && memcmp(name, LIBRARY, strlen(LIBRARY)) == 0;
    const archive *files = is_library ? library : project;
    const archive_entry *file = length ? archive_find(files, name, length - 1) : NULL;
    *found = (node){files, file, file ? 0 : archive_search(files, name, length), length};
    bool exists = file || !length || archive_starts_with(files, found->first, name, length);
    return exists ? 0 : __WASI_ERRNO_NOENT;
}

static __wasi_filetype_t type_of(node found) {
    return found.file ? __WASI_FILETYPE_REGULAR_FILE : __WASI_FILETYPE_DIRECTORY;
}

static __wasi_filestat_t status_of(node found) {
    uint64_t place = (uintptr_t)(found.file ? found.file : found.archive->entries + found.first);
    uint64_t number = (place * LONGEST_PATH) + found.shared;
    return (__wasi_filestat_t){
        .ino = number, .filetype = type_of(found), .nlink = 1, .size = size_of(found)};
}

static bool is_stream(int fd) { return fd >= 0 && fd < ROOT; }

static open_file *file_at(int fd) {
    return fd >= ROOT && fd < MOST_OPEN && opened[fd].node.archive ? &opened[fd] : NULL;
}

static size_t copy_most(void *to, size_t room, const void *from, size_t length) {
    size_t copied = length < room ? length : room;
    memcpy(to, from, copied);
    return copied;
}

// NOLINTBEGIN(bugprone-reserved-identifier)

WASI(fd_prestat_get)(int fd, __wasi_prestat_t *status) {
    *status = (__wasi_prestat_t){.tag = __WASI_PREOPENTYPE_DIR, .u.dir.pr_name_len = 1};
    return fd == ROOT ? 0 : __WASI_ERRNO_BADF;
}

WASI(fd_prestat_dir_name)(int fd, char *name, size_t length) {
    *name = '/';
    return 0;
}

WASI(path_open)(int folder, int lookup, const char *path, size_t length, int how, uint64_t rights,
                uint64_t inherited, int flags, int *fd) {
    if (how & (__WASI_OFLAGS_CREAT | __WASI_OFLAGS_TRUNC) || rights & __WASI_RIGHTS_FD_WRITE) {
        return __WASI_ERRNO_ROFS;
    }
    node found;
    int error = find(folder, path, length, &found);
    if (error) return error;
    if (found.file && how & __WASI_OFLAGS_DIRECTORY) return __WASI_ERRNO_NOTDIR;
    for (*fd = ROOT; *fd < MOST_OPEN; ++*fd) {
        if (file_at(*fd)) continue;
        opened[*fd] = (open_file){found, found.file ? contents(found) : NULL, size_of(found), 0};
        return 0;
    }
    return __WASI_ERRNO_MFILE;
}

WASI(fd_close)(int fd) {
    open_file *file = file_at(fd);
    if (!file || fd == ROOT) return is_stream(fd) ? 0 : __WASI_ERRNO_BADF;
    if (file->node.archive == library) free((void *)file->bytes);
    file->node.archive = NULL;
    return 0;
}

WASI(fd_pread)(int fd, const __wasi_iovec_t *parts, size_t count, uint64_t from, size_t *read) {
    const open_file *file = file_at(fd);
    *read = 0;
    if (!file) return is_stream(fd) ? 0 : __WASI_ERRNO_BADF;
    if (!file->node.file) return __WASI_ERRNO_ISDIR;
    for (size_t part = 0; part < count && from + *read < file->size; part++) {
        uint64_t at = from + *read;
        *read += copy_most(parts[part].buf, parts[part].buf_len, file->bytes + at, file->size - at);
    }
    return 0;
}

WASI(fd_read)(int fd, const __wasi_iovec_t *parts, size_t count, size_t *read) {
    open_file *file = file_at(fd);
    uint64_t from = file ? file->position : 0;
    int error = __imported_wasi_snapshot_preview1_fd_pread(fd, parts, count, from, read);
    if (file) file->position += *read;
    return error;
}

WASI(fd_seek)(int fd, int64_t offset, int whence, uint64_t *position) {
    open_file *file = file_at(fd);
    if (!file) return is_stream(fd) ? __WASI_ERRNO_SPIPE : __WASI_ERRNO_BADF;
    if (whence == __WASI_WHENCE_CUR) offset += (int64_t)file->position;
    if (whence == __WASI_WHENCE_END) offset += (int64_t)file->size;
    if (offset < 0) return __WASI_ERRNO_INVAL;
    *position = file->position = offset;
    return 0;
}

WASI(fd_tell)(int fd, uint64_t *position) {
    return __imported_wasi_snapshot_preview1_fd_seek(fd, 0, __WASI_WHENCE_CUR, position);
}

// The cookie counts the folder's entries in the archive, at any depth, that have been passed.
WASI(fd_readdir)(int fd, char *buffer, size_t room, uint64_t cookie, size_t *used) {
    const open_file *file = file_at(fd);
    if (!file || file->node.file) return __WASI_ERRNO_NOTDIR;
    node folder = file->node;
    const archive *files = folder.archive;
    *used = 0;
    if (folder.first >= files->count) return 0;
    const char *path = archive_at(files, files->entries[folder.first].name);
    uint32_t at = folder.first + cookie;
    while (*used < room && archive_starts_with(files, at, path, folder.shared)) {
        const archive_entry *entry = &files->entries[at++];
        const char *whole = archive_at(files, entry->name), *name = whole + folder.shared;
        const char *slash = memchr(name, '/', entry->name_length - folder.shared);
        while (slash && archive_starts_with(files, at, whole, slash + 1 - whole)) at++;
        __wasi_dirent_t header = {
            .d_next = at - folder.first,
            .d_ino = at,
            .d_namlen = (slash ? slash : whole + entry->name_length) - name,
            .d_type = slash ? __WASI_FILETYPE_DIRECTORY : __WASI_FILETYPE_REGULAR_FILE};
        *used += copy_most(buffer + *used, room - *used, &header, sizeof header);
        *used += copy_most(buffer + *used, room - *used, name, header.d_namlen);
    }
    return 0;
}

WASI(fd_fdstat_get)(int fd, __wasi_fdstat_t *status) {
    const open_file *file = file_at(fd);
    *status = (__wasi_fdstat_t){.fs_filetype = file ? type_of(file->node) : 0,
                                .fs_rights_base = UINT64_MAX,
                                .fs_rights_inheriting = UINT64_MAX};
    return file || is_stream(fd) ? 0 : __WASI_ERRNO_BADF;
}

WASI(fd_filestat_get)(int fd, __wasi_filestat_t *status) {
    const open_file *file = file_at(fd);
    *status = file ? status_of(file->node) : (__wasi_filestat_t){0};
    return file || is_stream(fd) ? 0 : __WASI_ERRNO_BADF;
}

WASI(path_filestat_get)(int folder, int lookup, const char *path, size_t length,
                        __wasi_filestat_t *status) {
    node found;
    int error = find(folder, path, length, &found);
    if (!error) *status = status_of(found);
    return error;
}

WASI(path_readlink)(int folder, const char *path, size_t length, int to, int room, int used) {
    node found;
    int error = find(folder, path, length, &found);
    return error ? error : __WASI_ERRNO_INVAL;
}

WASI(fd_advise)(int fd, int64_t offset, int64_t length, int advice) { return 0; }
WASI(fd_fdstat_set_flags)(int fd, int flags) { return 0; }

#define READ_ONLY(name, ...) \
    WASI(name)(__VA_ARGS__) { return __WASI_ERRNO_ROFS; }

READ_ONLY(fd_allocate, int, int64_t, int64_t)
READ_ONLY(fd_datasync, int)
READ_ONLY(fd_filestat_set_size, int, int64_t)
READ_ONLY(fd_filestat_set_times, int, int64_t, int64_t, int)
READ_ONLY(fd_pwrite, int, int, int, int64_t, int)
READ_ONLY(fd_sync, int)
READ_ONLY(path_create_directory, int, int, int)
READ_ONLY(path_filestat_set_times, int, int, int, int, int64_t, int64_t, int)
READ_ONLY(path_link, int, int, int, int, int, int, int)
READ_ONLY(path_remove_directory, int, int, int)
READ_ONLY(path_rename, int, int, int, int, int, int)
READ_ONLY(path_symlink, int, int, int, int, int)
READ_ONLY(path_unlink_file, int, int, int)

// NOLINTEND(bugprone-reserved-identifier)
