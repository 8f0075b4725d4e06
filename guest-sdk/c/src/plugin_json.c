// Reads a view. The host has checked that it is JSON, and has limited its depth.
// It is both C and C++, since a unit test compiles it as the bot's own language.
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "plugin.h"

enum { HEX_DIGITS = 4 };

static const json_value missing = {JSON_NULL, NULL, "null", 0, NULL, 0, NULL};

static void *resized(void *old, size_t bytes) {
    void *room = realloc(old, bytes);
    if (!room) host_crash("there is no memory left for JSON");
    return room;
}

static const char *after_space(const char *at) {
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') at++;
    return at;
}

static unsigned read_hex(const char **at) {
    char digits[HEX_DIGITS + 1] = {0};
    memcpy(digits, *at, HEX_DIGITS);
    *at += HEX_DIGITS;
    return (unsigned)strtoul(digits, NULL, 16);
}

// `at` is just after a \u. It writes UTF-8, which is never longer than the escape.
static char *read_code_point(const char **at, char *out) {
    static const unsigned char first_bytes[] = {0x00, 0xc0, 0xe0, 0xf0};
    unsigned point = read_hex(at);
    if (point >> 10 == 0xd800 >> 10 && strncmp(*at, "\\u", 2) == 0) {
        *at += 2;
        point = 0x10000 + ((point & 0x3ff) << 10 | (read_hex(at) & 0x3ff));
    }
    int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    *out++ = (char)(first_bytes[more] | point >> (6 * more));
    while (more-- > 0) *out++ = (char)(0x80 | (point >> (6 * more) & 0x3f));
    return out;
}

static char *read_string(const char **at) {
    static const char letters[] = "bfnrt", controls[] = "\b\f\n\r\t";
    const char *from = *at + 1, *end = from;
    while (*end && *end != '"') end += *end == '\\' ? 2 : 1;
    char *string = (char *)resized(NULL, (size_t)(end - from) + 1), *out = string;
    while (from < end) {
        char next = *from++;
        if (next != '\\') {
            *out++ = next;
            continue;
        }
        next = *from++;
        const char *letter = strchr(letters, next);
        if (next == 'u') out = read_code_point(&from, out);
        else *out++ = (char)(letter ? controls[letter - letters] : next);
    }
    *out = '\0';
    *at = *end ? end + 1 : end;
    return string;
}

static double read_number(const char **at) {
    // Most numbers are small and whole, and strtod costs thousands of fuel.
    const char *digits = *at + (**at == '-'), *end = digits;
    int whole = 0;
    for (; *end >= '0' && *end <= '9' && end - digits < 9; end++) whole = whole * 10 + *end - '0';
    if (end > digits && (*end == ',' || *end == ']' || *end == '}')) {
        bool is_negative = digits != *at;
        *at = end;
        return is_negative ? -whole : whole;
    }
    char *rest = NULL;
    double number = strtod(*at, &rest);
    if (rest == *at) host_crash("json_parse was given something that is not JSON");
    *at = rest;
    return number;
}

static json_value read_value(const char **at);

static void read_members(const char **at, json_value *into) {
    json_value *items = NULL;
    int room = 0;
    *at = after_space(*at + 1);
    while (**at != ']' && **at != '}') {
        const char *key = into->type == JSON_OBJECT ? read_string(at) : NULL;
        if (key) *at = after_space(*at) + 1;
        if (into->length == room) {
            room = room * 2 + 4;
            items = (json_value *)resized(items, (size_t)room * sizeof *items);
        }
        items[into->length] = read_value(at);
        items[into->length++].key = key;
        *at = after_space(*at);
        if (**at == ',') *at = after_space(*at + 1);
    }
    ++*at;
    into->items = items;
}

static json_value read_value(const char **at) {
    json_value value = missing;
    const char *start = *at = after_space(*at);
    if (*start == '[' || *start == '{') {
        value.type = *start == '[' ? JSON_ARRAY : JSON_OBJECT;
        read_members(at, &value);
    } else if (*start == '"') {
        value.type = JSON_STRING;
        value.string = read_string(at);
    } else if (*start >= 'a') {
        value.type = *start == 'n' ? JSON_NULL : JSON_BOOL;
        value.number = *start == 't';
        while (**at >= 'a' && **at <= 'z') ++*at;
    } else {
        value.type = JSON_NUMBER;
        value.number = read_number(at);
    }
    size_t length = (size_t)(*at - start);
    char *text = (char *)memcpy(resized(NULL, length + 1), start, length);
    text[length] = '\0';
    value.text = text;
    return value;
}

static void forget(const json_value *value) {
    for (int index = 0; index < value->length; index++) forget(&value->items[index]);
    free((void *)value->items);
    free((void *)value->key);
    free((void *)value->text);
    free((void *)value->string);
}

const json_value *json_parse(const char *text) {
    static json_value latest;
    json_value parsed = read_value(&text);
    forget(&latest);
    latest = parsed;
    return &latest;
}

const json_value *json_get(const json_value *object, const char *key) {
    for (int index = 0; object->type == JSON_OBJECT && index < object->length; index++) {
        if (strcmp(object->items[index].key, key) == 0) return &object->items[index];
    }
    return &missing;
}

const json_value *json_at(const json_value *array, int index) {
    return index >= 0 && index < array->length ? &array->items[index] : &missing;
}

static void require(bool holds, const json_value *value, const char *wanted) {
    if (holds) return;
    const char *found = value == &missing ? "a member that is not there" : value->text;
    host_crash(json_format("wanted %s, but found %s", wanted, found));
}

bool json_bool(const json_value *value) {
    require(value->type == JSON_BOOL, value, "true or false");
    return value->number != 0;
}

double json_number(const json_value *value) {
    require(value->type == JSON_NUMBER, value, "a number");
    return value->number;
}

int json_int(const json_value *value) {
    double number = json_number(value);
    require(number >= INT_MIN && number <= INT_MAX && number == (int)number, value, "an int");
    return (int)number;
}

const char *json_string(const json_value *value) {
    require(value->type == JSON_STRING, value, "a string");
    return value->string;
}

const char *json_format(const char *format, ...) {
    static char *latest;
    va_list values, again;
    va_start(values, format);
    va_copy(again, values);
    size_t size = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    char *text = (char *)resized(NULL, size);
    (void)vsnprintf(text, size, format, again);
    va_end(again);
    va_end(values);
    // Only now, since the last text may be one of the values.
    free(latest);
    return latest = text;
}
