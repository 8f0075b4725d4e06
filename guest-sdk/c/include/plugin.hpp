// A bot in C++ for a plug-in game: derive from plugin::Bot and name your class in PLUGIN_BOT.
#pragma once

#include <string>
#include <vector>

#include "host.hpp"
#include "plugin.h"

// Contest code may have made `int` a macro.
#pragma push_macro("int")
#undef int

namespace plugin {

// A view, or a part of one. It lasts until act is called again.
class Json {
   public:
    explicit Json(const json_value *value) : value(value) {}

    // These two give a null for a member that is not there.
    Json operator[](const std::string &key) const { return Json(json_get(value, key.c_str())); }
    Json operator[](std::size_t index) const { return Json(json_at(value, static_cast<int>(index))); }

    // The members of an array or an object.
    std::size_t size() const { return static_cast<std::size_t>(value->length); }
    std::vector<Json> items() const {
        std::vector<Json> all;
        all.reserve(size());
        for (std::size_t index = 0; index < size(); index++) all.push_back((*this)[index]);
        return all;
    }
    // Its name, if it is in an object.
    std::string key() const { return value->key ? value->key : ""; }

    json_type type() const { return value->type; }
    bool is_null() const { return value->type == JSON_NULL; }

    // Each of these is a crash for a value of another type.
    bool as_bool() const { return json_bool(value); }
    int as_int() const { return json_int(value); }
    double as_number() const { return json_number(value); }
    std::string as_string() const { return json_string(value); }

    // This part as JSON, so that one of a list of legal moves can be returned as it is.
    std::string text() const { return value->text; }

   private:
    const json_value *value;
};

struct Bot {
    virtual ~Bot() = default;
    // Returns the move as JSON, such as std::to_string(3) or json_format("{\"raise\":%d}", 3).
    virtual std::string act(Json view) = 0;
};

}  // namespace plugin

#pragma pop_macro("int")

#define PLUGIN_BOT(Type)                           \
    HOST_DEFINE_BOT(plugin::Bot, Type)             \
    const char *act(const json_value *view) {      \
        static std::string move;                   \
        move = host_bot->act(plugin::Json(view));  \
        return move.c_str();                       \
    }
