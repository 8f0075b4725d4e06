// A bot in C for a plug-in game: define act. The game's rules say what a view and a move hold.
#ifndef SUTDA_HOST_PLUGIN_H
#define SUTDA_HOST_PLUGIN_H

#include "host.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { JSON_NULL, JSON_BOOL, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } json_type;

// A view, or a part of one. It lasts until act is called again.
typedef struct json_value {
    json_type type;
    // Its name, if it is in an object.
    const char *key;
    // This part as JSON, so that one of a list of legal moves can be returned as it is.
    const char *text;
    // The members of an array or an object.
    int length;
    const struct json_value *items;
    // Read these through the functions below, which check the type.
    double number;
    const char *string;
} json_value;

// Returns the move as JSON, in storage that outlives the call: a literal, a `text` or json_format's.
const char *act(const json_value *view);

// These two give a JSON_NULL for a member that is not there.
const json_value *json_get(const json_value *object, const char *key);
const json_value *json_at(const json_value *array, int index);

// Each of these is a crash for a value of another type.
bool json_bool(const json_value *value);
int json_int(const json_value *value);
double json_number(const json_value *value);
const char *json_string(const json_value *value);

// Like printf, as in json_format("{\"raise\":%d}", 3). The text lasts until the next call.
__attribute__((format(printf, 1, 2))) const char *json_format(const char *format, ...);

// For a unit test: reads valid JSON. The result lasts until the next call.
const json_value *json_parse(const char *text);

#ifdef __cplusplus
}
#endif
#endif
