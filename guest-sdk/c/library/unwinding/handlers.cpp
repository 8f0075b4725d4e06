// The exceptions that are in flight, and those that handlers are running for.
#include <cstdlib>
#include <exception>
#include <new>

#include "../thrown.hpp"

namespace sutda_glue {

// WebAssembly's tag for exceptions of C++.
constexpr int CPP_TAG = 0;

struct Handler {
    Thrown *thrown;
    Handler *outer;
};

static Handler *innermost;
static unsigned in_flight;
// Null once it is caught.
static Thrown *latest;

void unwind(Thrown *thrown) {
    in_flight++;
    latest = thrown;
    __builtin_wasm_throw(CPP_TAG, thrown);
    __builtin_unreachable();
}

// An exception that leaves a hook, a destructor or a noexcept function ends here.
[[noreturn]] static void report() {
    if (latest) latest->crash();
    if (innermost) innermost->thrown->crash();
    std::abort();
}

// The priority puts it before the author's own static constructors.
__attribute__((constructor(101))) static void report_at_terminate() { std::set_terminate(report); }

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler and libc++ call them by these names
extern "C" {

void __cxa_increment_exception_refcount(void *object) noexcept;
void __cxa_decrement_exception_refcount(void *object) noexcept;
void __cxa_rethrow_primary_exception(void *object);

void *__cxa_get_exception_ptr(void *thrown) noexcept {
    return static_cast<Thrown *>(thrown)->as_caught;
}

void *__cxa_begin_catch(void *thrown) noexcept {
    in_flight--;
    latest = nullptr;
    innermost = new (std::nothrow) Handler{static_cast<Thrown *>(thrown), innermost};
    if (!innermost) std::abort();
    return innermost->thrown->as_caught;
}

void __cxa_end_catch() {
    Handler ended = *innermost;
    delete innermost;
    innermost = ended.outer;
    __cxa_decrement_exception_refcount(ended.thrown->object());
}

void __cxa_rethrow() {
    if (!innermost) std::terminate();
    __cxa_rethrow_primary_exception(innermost->thrown->object());
}

void *__cxa_current_primary_exception() noexcept {
    void *object = innermost ? innermost->thrown->object() : nullptr;
    __cxa_increment_exception_refcount(object);
    return object;
}

unsigned __cxa_uncaught_exceptions() noexcept { return in_flight; }
}
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace sutda_glue
