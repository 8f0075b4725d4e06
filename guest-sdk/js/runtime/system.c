// The operating system as QuickJS sees it. These take the place of the C library's functions, so
// that the runtime needs no preview 1 adapter.
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
#include <wasi/api.h>

#include "runtime.h"

static bool has_host;

void leave_snapshot(void) { has_host = true; }

uint64_t host_random(void) { return random_u64(); }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,bugprone-reserved-identifier)

int clock_gettime(clockid_t clock, struct timespec *time) {
    uint64_t now = has_host ? monotonic_now() : 0;
    *time = (struct timespec){(time_t)(now / NANOS_PER_SECOND), (long)(now % NANOS_PER_SECOND)};
    return 0;
}

int gettimeofday(struct timeval *restrict time, void *restrict zone) {
    datetime now = {0};
    if (has_host) wall_now(&now);
    *time = (struct timeval){(time_t)now.seconds, now.nanoseconds / 1000};
    return 0;
}

// Only hash seeds are drawn here. They must be fixed, or fuel would differ from build to build.
int getentropy(void *buffer, size_t length) {
    memset(buffer, 0x5a, length);
    return 0;
}

// QuickJS prints only on its way to an abort.
int32_t __imported_wasi_snapshot_preview1_fd_write(int32_t fd, int32_t a, int32_t b, int32_t c) {
    return __WASI_ERRNO_BADF;
}
int32_t __imported_wasi_snapshot_preview1_fd_seek(int32_t fd, int64_t a, int32_t b, int32_t c) {
    return __WASI_ERRNO_BADF;
}
int32_t __imported_wasi_snapshot_preview1_fd_fdstat_get(int32_t fd, int32_t a) {
    return __WASI_ERRNO_BADF;
}
int32_t __imported_wasi_snapshot_preview1_fd_close(int32_t fd) { return __WASI_ERRNO_BADF; }

// NOLINTEND(readability-inconsistent-declaration-parameter-name,bugprone-reserved-identifier)
