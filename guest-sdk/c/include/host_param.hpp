// Parameters, which `BOT@NAME=VALUE` puts in the bot's environment. host.hpp includes this.
#pragma once

#include <string>
#include <type_traits>

#include "host_param.h"

// A bot may have a macro of that name.
#pragma push_macro("param")
#undef param

namespace host {

// The parameter `name`, or `fallback` if none was given. The fallback's type decides how the text
// is read: as a real number, a whole number (2.6 is rounded), a bool (true, false, 1 or 0), or a
// std::string. A value that does not fit is a `crash` fault.
template <class Type>
auto param(const char *name, const Type &fallback) {
    if constexpr (std::is_same_v<Type, bool>) {
        return host_param_bool(name, fallback);
    } else if constexpr (std::is_same_v<Type, float>) {
        return host_param_float(name, fallback);
    } else if constexpr (std::is_floating_point_v<Type>) {
        return static_cast<Type>(host_param_double(name, static_cast<double>(fallback)));
    } else if constexpr (std::is_integral_v<Type>) {
        static_assert(sizeof fallback <= sizeof(long long), "a parameter has at most 64 bits");
        return std::is_signed_v<Type>
                   ? static_cast<Type>(host_param_signed(name, fallback, sizeof fallback))
                   : static_cast<Type>(host_param_unsigned(name, fallback, sizeof fallback));
    } else {
        static_assert(std::is_constructible_v<std::string, const Type &>,
                      "a parameter is a number, a bool or text");
        const char *text = host_param_text(name, nullptr);
        return text ? std::string(text) : std::string(fallback);
    }
}

template <class Type>
auto param(const std::string &name, const Type &fallback) {
    return host::param(name.c_str(), fallback);
}

}  // namespace host

#pragma pop_macro("param")
