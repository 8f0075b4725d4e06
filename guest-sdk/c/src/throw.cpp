// The host offers no WebAssembly exceptions, so nothing can unwind. A throw ends the game, and
// these make it say why.
#include <cstdlib>
#include <exception>
#include <string>
#include <typeinfo>

#include "host.h"

// The start of libc++abi's class for type information, whose header is not installed.
namespace __cxxabiv1 {  // NOLINT(bugprone-reserved-identifier)
struct __shim_type_info : std::type_info {  // NOLINT(bugprone-reserved-identifier)
    virtual void noop1() const;
    virtual void noop2() const;
    virtual bool can_catch(const __shim_type_info *thrown, void *&adjusted) const = 0;
};
}  // namespace __cxxabiv1

namespace {

// On success `object` is what a `catch (Caught)` would be given.
template <typename Caught>
bool is_a(const std::type_info *thrown, void *&object) {
    using Info = __cxxabiv1::__shim_type_info;
    void *adjusted = object;
    const auto &caught = static_cast<const Info &>(typeid(Caught));
    if (!caught.can_catch(static_cast<const Info *>(thrown), adjusted)) return false;
    object = adjusted;
    return true;
}

std::string describe(const std::type_info *type, void *object) {
    if (is_a<std::exception>(type, object)) return static_cast<std::exception *>(object)->what();
    if (is_a<std::string>(type, object)) return *static_cast<std::string *>(object);
    if (is_a<const char *>(type, object)) return static_cast<const char *>(object);
    if (is_a<int>(type, object)) return std::to_string(*static_cast<int *>(object));
    return type->name();
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler calls them by these names
extern "C" void *__cxa_allocate_exception(size_t size) noexcept { return std::malloc(size); }

extern "C" void __cxa_throw(void *object, std::type_info *type, void *(*)(void *)) {
    host_crash(("threw: " + describe(type, object) + " (no catch can work in a bot)").c_str());
}
// NOLINTEND(bugprone-reserved-identifier)
