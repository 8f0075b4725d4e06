// C++ exceptions. WASI's libc++ is built without them, so these files supply what the compiler calls.
#pragma once

#include <typeinfo>

namespace sutda_glue {

// It lies just before the thrown object, and its address is what WebAssembly throws.
struct alignas(16) Thrown {
    const std::type_info *type;
    void *(*destroy)(void *);
    // One for the throw or the handler that has it, and one for each std::exception_ptr.
    int references;
    // What the matching handler is given: a base of the object, or the value of a thrown pointer.
    void *as_caught;

    static Thrown *of(void *object) { return static_cast<Thrown *>(object) - 1; }
    void *object() { return this + 1; }

    // Sets `as_caught` if it does. A null type stands for `catch (...)`.
    bool matches(const std::type_info *handler);
    // Ends the game with a `crash` that describes it.
    [[noreturn]] void crash();
};

[[noreturn]] void crash_with(const char *message);

// Takes over one reference.
[[noreturn]] void unwind(Thrown *thrown);

}  // namespace sutda_glue
