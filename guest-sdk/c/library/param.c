// Reads the parameters of host_param.h. A C++ starter's tests compile it as C++.
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "host.h"

// What a text means. Each is worked out once, because strtod is slow in WebAssembly.
typedef struct number {
    const struct number *earlier;
    const char *text;
    double real;
    // The nearest whole number, which is exact even where `real` is not.
    unsigned long long magnitude;
    bool is_negative, is_past_64_bits;
} number;

static void *allocate(size_t bytes) {
    void *room = calloc(1, bytes);
    if (!room) host_crash("has no memory left to read a parameter");
    return room;
}

__attribute__((noreturn)) static void refuse(const char *name, const char *problem) {
    const char *parts[] = {
        "the parameter ", name, " is \"", host_param_text(name, ""), "\", which is ", problem,
    };
    size_t count = sizeof parts / sizeof *parts, length = 0;
    for (size_t at = 0; at < count; at++) length += strlen(parts[at]);
    char *message = (char *)allocate(length + 1);
    for (size_t at = 0; at < count; at++) strcat(message, parts[at]);
    host_crash(message);
}

static bool has_only(const char *text, const char *characters) {
    return text[strspn(text, characters)] == '\0';
}

static void find_whole(number *parsed) {
    const char *digits = parsed->text + strspn(parsed->text, "+-");
    double size = parsed->real < 0 ? -parsed->real : parsed->real;
    if (has_only(digits, "0123456789")) {
        errno = 0;
        parsed->magnitude = strtoull(digits, NULL, 10);
        parsed->is_past_64_bits = errno == ERANGE;
    } else if (size < 0x1p64) {
        parsed->magnitude = (unsigned long long)size;
        parsed->magnitude += size - (double)parsed->magnitude >= 0.5;
    } else {
        parsed->is_past_64_bits = true;
    }
    parsed->is_negative = parsed->real < 0 && parsed->magnitude > 0;
}

static number *parse(const char *name, const char *text) {
    char *end = NULL;
    double real = strtod(text, &end);
    // strtod alone would take "inf", "nan", "0x10" and " 1".
    if (end == text || *end || !has_only(text, "0123456789+-.eE")) refuse(name, "not a number");
    size_t bytes = strlen(text) + 1;
    number *parsed = (number *)allocate(sizeof *parsed);
    parsed->text = (const char *)memcpy(allocate(bytes), text, bytes);
    parsed->real = real;
    find_whole(parsed);
    return parsed;
}

// NULL if the parameter was not given.
static const number *number_named(const char *name) {
    static const number *latest;
    const char *text = getenv(name);
    if (!text) return NULL;
    for (const number *known = latest; known; known = known->earlier) {
        if (strcmp(known->text, text) == 0) return known;
    }
    number *parsed = parse(name, text);
    parsed->earlier = latest;
    latest = parsed;
    return parsed;
}

static double real_up_to(const char *name, double fallback, double most) {
    const number *given = number_named(name);
    if (!given) return fallback;
    if (given->real < -most || given->real > most) refuse(name, "out of range");
    return given->real;
}

double host_param_double(const char *name, double fallback) {
    return real_up_to(name, fallback, DBL_MAX);
}

float host_param_float(const char *name, float fallback) {
    return (float)real_up_to(name, fallback, FLT_MAX);
}

static unsigned long long most_in(size_t bytes) {
    return ULLONG_MAX >> (sizeof(unsigned long long) - bytes) * CHAR_BIT;
}

long long host_param_signed(const char *name, long long fallback, size_t bytes) {
    const number *given = number_named(name);
    if (!given) return fallback;
    if (given->is_past_64_bits || given->magnitude > most_in(bytes) / 2 + given->is_negative) {
        refuse(name, "out of range");
    }
    return (long long)(given->is_negative ? -given->magnitude : given->magnitude);
}

unsigned long long host_param_unsigned(const char *name, unsigned long long fallback, size_t bytes) {
    const number *given = number_named(name);
    if (!given) return fallback;
    if (given->is_past_64_bits || given->is_negative || given->magnitude > most_in(bytes)) {
        refuse(name, "out of range");
    }
    return given->magnitude;
}

bool host_param_bool(const char *name, bool fallback) {
    const char *text = getenv(name);
    if (!text) return fallback;
    if (strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0) return true;
    if (strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0) return false;
    refuse(name, "not true or false");
}

const char *host_param_text(const char *name, const char *fallback) {
    const char *text = getenv(name);
    return text ? text : fallback;
}
