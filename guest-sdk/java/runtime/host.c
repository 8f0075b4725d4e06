// Java's side of wit/host.wit, and its System.out. It takes the place of TeaVM's log.c.
#include <unistd.h>

#include "java.h"

static char line[4096];
static size_t line_length;

// Whole lines go out at once, so that a fault loses none of them.
static void flush(void) {
    for (size_t sent = 0; sent < line_length;) {
        ssize_t more = write(STDOUT_FILENO, line + sent, line_length - sent);
        if (more <= 0) break;
        sent += (size_t)more;
    }
    line_length = 0;
}

void teavm_logchar(int32_t byte) {
    line[line_length++] = (char)byte;
    if (byte == '\n' || line_length == sizeof line) flush();
}

// TeaVM prints its frames with these when it gives up. The fault already lists them.
void teavm_printString(uint16_t *text) { (void)text; }
void teavm_printWString(wchar_t *text) { (void)text; }
void teavm_printInt(int32_t number) { (void)number; }

void java_hook_done(void) {
    if (line_length) flush();
}

void java_log(void *text, int32_t length) { abi_log(text, (size_t)length); }

void java_fail(int32_t kind, void *message, int32_t length, int32_t at) {
    flush();
    abi_fail((abi_fault)kind, message, (size_t)length, at > 0, (uint32_t)at);
}

void *java_pair(int32_t first, int32_t second) {
    static int32_t pair[2];
    pair[0] = first;
    pair[1] = second;
    return pair;
}

EXPORT("sutda-host:host/startup@1.0.0#start") void java_start(void) {
    java_main(0, NULL);
    flush();
}
