// Making, owning and describing an exception.
#include "thrown.hpp"

#include <cstdlib>
#include <cstring>
#include <exception>
#include <new>
#include <string>

#include "abi.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler and libc++ know them by these names
namespace __cxxabiv1 {
// The start of libc++abi's class for type information, whose header is not installed.
struct __shim_type_info : std::type_info {
    virtual void noop1() const;
    virtual void noop2() const;
    virtual bool can_catch(const __shim_type_info *thrown, void *&adjusted) const = 0;
};
}  // namespace __cxxabiv1

namespace sutda_glue {

// Like host_crash, which would show in the backtrace.
void crash_with(const char *message) {
    abi_fail(FAULT_CRASH, message, std::strlen(message), false, 0);
    __builtin_trap();
}

bool Thrown::matches(const std::type_info *handler) {
    using Info = const __cxxabiv1::__shim_type_info *;
    as_caught = object();
    return !handler || static_cast<Info>(handler)->can_catch(static_cast<Info>(type), as_caught);
}

static std::string description(Thrown &thrown) {
    void *&caught = thrown.as_caught;
    if (thrown.matches(&typeid(std::exception))) return static_cast<std::exception *>(caught)->what();
    if (thrown.matches(&typeid(std::string))) return *static_cast<std::string *>(caught);
    if (thrown.matches(&typeid(const char *)) && caught) return static_cast<const char *>(caught);
    if (thrown.matches(&typeid(int))) return std::to_string(*static_cast<int *>(caught));
    return thrown.type->name();
}

void Thrown::crash() { crash_with(("threw: " + description(*this)).c_str()); }

#ifndef __WASM_EXCEPTIONS__
// Nothing can catch it, and here the backtrace still shows where it was thrown.
void unwind(Thrown *thrown) { thrown->crash(); }
#endif

// libc++ declares some of these with types that vary between releases, hence the labels.
void *allocate(size_t size) asm("__cxa_allocate_exception");
void *allocate(size_t size) {
    void *room = std::malloc(sizeof(Thrown) + size);
    if (!room) std::abort();
    return (new (room) Thrown{})->object();
}

void deallocate(void *object) asm("__cxa_free_exception");
void deallocate(void *object) { std::free(Thrown::of(object)); }

using Destructor = void *(*)(void *);

Thrown *prepare(void *object, std::type_info *, Destructor) asm("__cxa_init_primary_exception");
Thrown *prepare(void *object, std::type_info *type, Destructor destroy) {
    return new (Thrown::of(object)) Thrown{type, destroy, 0, object};
}

extern "C" {

void __cxa_increment_exception_refcount(void *object) noexcept {
    if (object) Thrown::of(object)->references++;
}

void __cxa_decrement_exception_refcount(void *object) noexcept {
    if (!object || --Thrown::of(object)->references > 0) return;
    if (auto destroy = Thrown::of(object)->destroy) destroy(object);
    deallocate(object);
}

void __cxa_rethrow_primary_exception(void *object) {
    __cxa_increment_exception_refcount(object);
    if (object) unwind(Thrown::of(object));
}

void __cxa_throw(void *object, std::type_info *type, Destructor destroy) {
    __cxa_rethrow_primary_exception(prepare(object, type, destroy)->object());
}

#ifndef __WASM_EXCEPTIONS__
void *__cxa_current_primary_exception() noexcept { return nullptr; }
unsigned __cxa_uncaught_exceptions() noexcept { return 0; }
#endif
}

}  // namespace sutda_glue
// NOLINTEND(bugprone-reserved-identifier)
