// Parameters, which `BOT@NAME=VALUE` puts in the bot's environment. host.h includes this.
#ifndef SUTDA_HOST_HOST_PARAM_H
#define SUTDA_HOST_HOST_PARAM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// In C call host_param, below, and in C++ host::param. They choose among these.
double host_param_double(const char *name, double fallback);
float host_param_float(const char *name, float fallback);
long long host_param_signed(const char *name, long long fallback, size_t bytes);
unsigned long long host_param_unsigned(const char *name, unsigned long long fallback, size_t bytes);
bool host_param_bool(const char *name, bool fallback);
const char *host_param_text(const char *name, const char *fallback);

#ifdef __cplusplus
}
#else

// The parameter `name`, or `fallback` if none was given. The fallback's type decides how the text
// is read: as a real number, a whole number (2.6 is rounded), a bool (true, false, 1 or 0), or
// text. A value that does not fit is a `crash` fault.
#define host_param(name, fallback)                                                \
    _Generic((fallback),                                                          \
        double: host_param_double,                                                \
        long double: host_param_double,                                           \
        float: host_param_float,                                                  \
        signed char: host_param_schar,                                            \
        short: host_param_short,                                                  \
        signed: HOST_SPELLS_BOOL(#fallback) ? host_param_truth : host_param_int,  \
        long: host_param_long,                                                    \
        long long: host_param_llong,                                              \
        unsigned char: host_param_uchar,                                          \
        unsigned short: host_param_ushort,                                        \
        unsigned: host_param_uint,                                                \
        unsigned long: host_param_ulong,                                          \
        unsigned long long: host_param_ullong,                                    \
        bool: host_param_bool,                                                    \
        char *: host_param_text,                                                  \
        const char *: host_param_text)(name, fallback)

// Before C23, `true` and `false` are of type int, and only their spelling tells them from 1 and 0.
#define HOST_SPELLS_BOOL(text) \
    (__builtin_strcmp(text, "true") == 0 || __builtin_strcmp(text, "false") == 0)

static inline int host_param_truth(const char *name, int fallback) {
    return host_param_bool(name, fallback);
}

#define HOST_WHOLE_PARAM(suffix, Type, sign)                                  \
    static inline Type host_param_##suffix(const char *name, Type fallback) { \
        return (Type)host_param_##sign(name, fallback, sizeof fallback);      \
    }

HOST_WHOLE_PARAM(schar, signed char, signed)
HOST_WHOLE_PARAM(short, short, signed)
HOST_WHOLE_PARAM(int, int, signed)
HOST_WHOLE_PARAM(long, long, signed)
HOST_WHOLE_PARAM(llong, long long, signed)
HOST_WHOLE_PARAM(uchar, unsigned char, unsigned)
HOST_WHOLE_PARAM(ushort, unsigned short, unsigned)
HOST_WHOLE_PARAM(uint, unsigned, unsigned)
HOST_WHOLE_PARAM(ulong, unsigned long, unsigned)
HOST_WHOLE_PARAM(ullong, unsigned long long, unsigned)

#undef HOST_WHOLE_PARAM

#endif
#endif
