// Where the ready-built part of libc++ would throw, as in std::stoi, it calls an abort function with
// a message that names the exception. This one throws it after all.
#include <cstdarg>
#include <cstring>
#include <new>
#include <stdexcept>
#include <typeinfo>

#include "thrown.hpp"

#define TEXT_OF(name) #name
#define EXPANDED_TEXT_OF(name) TEXT_OF(name)

namespace sutda_glue {

template <class Error>
static void throw_if_named(const char *start, const char *format, va_list details) {
    if (std::strncmp(format, start, std::strlen(start)) != 0) return;
    throw Error(std::strstr(format, "%s") ? va_arg(details, const char *) : format);
}

// Later releases declare it noexcept, hence the label.
[[noreturn]] void library_error(const char *format, ...) asm(
    "_ZNSt3" EXPANDED_TEXT_OF(_LIBCPP_ABI_NAMESPACE) "22__libcpp_verbose_abortEPKcz");

void library_error(const char *format, ...) {
    va_list details;
    va_start(details, format);
    throw_if_named<std::invalid_argument>("invalid_argument was", format, details);
    throw_if_named<std::out_of_range>("out_of_range was", format, details);
    throw_if_named<std::length_error>("length_error was", format, details);
    throw_if_named<std::overflow_error>("overflow_error was", format, details);
    throw_if_named<std::runtime_error>("runtime_error was", format, details);
    // A failed check of the library's own comes as the one argument.
    crash_with(std::strcmp(format, "%s") == 0 ? va_arg(details, const char *) : format);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler calls them by these names
extern "C" void __cxa_bad_cast() { throw std::bad_cast(); }
extern "C" void __cxa_bad_typeid() { throw std::bad_typeid(); }
extern "C" void __cxa_throw_bad_array_new_length() { throw std::bad_array_new_length(); }
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace sutda_glue
