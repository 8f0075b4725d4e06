// The environment's entries, each NAME=VALUE. To name `environ` would make every bot fetch them.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wasi/libc-environ.h>

#include "java.h"

// -1 just past the last one.
int32_t java_environment_length(int32_t index) {
    const char *entry = __wasilibc_get_environ()[index];
    return entry ? (int32_t)strlen(entry) : -1;
}

void java_environment_copy(int32_t index, void *room) {
    memcpy(room, __wasilibc_get_environ()[index], (size_t)java_environment_length(index));
}

double java_parse_number(void *text) {
    char *end = NULL;
    double number = strtod(text, &end);
    return end == text || *end ? NAN : number;
}
