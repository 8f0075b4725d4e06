// Clocks, chance and output. The environment is empty until a game's start-up fills it.
#define _WASI_EMULATED_PROCESS_CLOCKS 1 // NOLINT(bugprone-reserved-identifier)
#include "system.h"

#include <string.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>
#include <wasi/api.h>

#define STREAMS "wasi:io/streams@0.2.0"
#define POLL "wasi:io/poll@0.2.0"

enum { STDOUT = 1, STDERR = 2, LONGEST_WRITE = 4096 };

IMPORT("wasi:cli/stdout@0.2.0", "get-stdout") uint32_t get_stdout(void);
IMPORT("wasi:cli/stderr@0.2.0", "get-stderr") uint32_t get_stderr(void);
IMPORT(STREAMS, "[method]output-stream.blocking-write-and-flush")
void stream_write(uint32_t stream, const uint8_t *bytes, size_t length, uint32_t result[3]);
IMPORT("wasi:clocks/monotonic-clock@0.2.0", "subscribe-duration") uint32_t ready_in(uint64_t nanos);
IMPORT(POLL, "[method]pollable.block") void wait_for(uint32_t pollable);
IMPORT(POLL, "[resource-drop]pollable") void drop_pollable(uint32_t pollable);

static bool has_host;
static uint64_t began;

void leave_snapshot(void) {
    has_host = true;
    began = monotonic_now();
}

static uint64_t read_clock(__wasi_clockid_t which) {
    if (!has_host) return 0;
    if (which == __WASI_CLOCKID_MONOTONIC) return monotonic_now();
    if (which != __WASI_CLOCKID_REALTIME) return monotonic_now() - began;
    datetime now;
    wall_now(&now);
    return (now.seconds * NANOS_PER_SECOND) + now.nanoseconds;
}

static void write_all(int fd, const uint8_t *bytes, size_t length) {
    // 0 is no handle's number.
    static uint32_t streams[STDERR + 1];
    if (!streams[fd]) streams[fd] = fd == STDOUT ? get_stdout() : get_stderr();
    for (size_t at = 0; at < length; at += LONGEST_WRITE) {
        uint32_t result[3];
        size_t left = length - at;
        stream_write(streams[fd], bytes + at, left < LONGEST_WRITE ? left : LONGEST_WRITE, result);
    }
}

// NOLINTBEGIN(bugprone-reserved-identifier)

// The C library's own would count from when the snapshot was made.
clock_t __clock(void) { return (clock_t)read_clock(__WASI_CLOCKID_PROCESS_CPUTIME_ID); }
clock_t clock(void) { return __clock(); }

// The C library's own would answer in nanoseconds, where ticks are expected.
clock_t times(struct tms *spent) {
    *spent = (struct tms){.tms_utime = __clock() / (CLOCKS_PER_SEC / sysconf(_SC_CLK_TCK))};
    return spent->tms_utime;
}

WASI(clock_time_get)(__wasi_clockid_t which, uint64_t precision, uint64_t *now) {
    *now = read_clock(which);
    return 0;
}

WASI(clock_res_get)(__wasi_clockid_t which, uint64_t *resolution) {
    *resolution = 1;
    return 0;
}

// Only a sleep can be waited for.
WASI(poll_oneoff)(const __wasi_subscription_t *wanted, __wasi_event_t *event, size_t count,
                  size_t *events) {
    if (count != 1 || wanted->u.tag != __WASI_EVENTTYPE_CLOCK) return __WASI_ERRNO_NOTSUP;
    const __wasi_subscription_clock_t *alarm = &wanted->u.u.clock;
    bool is_deadline = alarm->flags & __WASI_SUBCLOCKFLAGS_SUBSCRIPTION_CLOCK_ABSTIME;
    uint64_t now = is_deadline ? read_clock(alarm->id) : 0;
    uint32_t pollable = ready_in(alarm->timeout > now ? alarm->timeout - now : 0);
    wait_for(pollable);
    drop_pollable(pollable);
    *event = (__wasi_event_t){.userdata = wanted->userdata, .type = __WASI_EVENTTYPE_CLOCK};
    *events = 1;
    return 0;
}

WASI(random_get)(uint8_t *bytes, size_t length) {
    for (size_t at = 0; at < length; at += sizeof(uint64_t)) {
        uint64_t number = has_host ? random_u64() : 0;
        memcpy(bytes + at, &number, length - at < sizeof number ? length - at : sizeof number);
    }
    return 0;
}

WASI(fd_write)(int fd, const __wasi_ciovec_t *parts, size_t count, size_t *written) {
    if (fd != STDOUT && fd != STDERR) return __WASI_ERRNO_BADF;
    *written = 0;
    for (const __wasi_ciovec_t *part = parts; part < parts + count; part++) {
        // `cargo xtask embed` shows the log, which explains a start-up that fails.
        if (has_host) write_all(fd, part->buf, part->buf_len);
        else abi_log((const char *)part->buf, part->buf_len);
        *written += part->buf_len;
    }
    return 0;
}

WASI(environ_sizes_get)(size_t *count, size_t *bytes) {
    *count = *bytes = 0;
    return 0;
}

WASI(environ_get)(char **variables, char *bytes) { return 0; }
WASI(sched_yield)(void) { return 0; }

void __imported_wasi_snapshot_preview1_proc_exit(int code) {
    static const char message[] = "exited, but a hook must return";
    abi_fail(FAULT_CRASH, message, sizeof message - 1, false, 0);
    __builtin_trap();
}

WASI(sock_accept)(int fd, int flags, int accepted) { return __WASI_ERRNO_NOTSOCK; }
WASI(sock_recv)(int fd, int parts, int count, int flags, int got, int got_flags) {
    return __WASI_ERRNO_NOTSOCK;
}
WASI(sock_send)(int fd, int parts, int count, int flags, int sent) { return __WASI_ERRNO_NOTSOCK; }
WASI(sock_shutdown)(int fd, int how) { return __WASI_ERRNO_NOTSOCK; }

// NOLINTEND(bugprone-reserved-identifier)
