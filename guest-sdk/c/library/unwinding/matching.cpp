// Chooses a catch clause. WebAssembly stops at every `try`, and the code there asks which clause
// matches. The answer is in the function's exception table, laid out as in the Itanium C++ ABI but
// indexed by landing pad.
#include <cstdint>

#include "../thrown.hpp"

namespace sutda_glue {

constexpr std::uint8_t OMITTED = 0xff;

struct Reader {
    const std::uint8_t *at;

    std::uint32_t unsigned_number() {
        std::uint32_t number = 0;
        for (unsigned shift = 0;; shift += 7) {
            number |= (*at & 0x7fU) << shift;
            if (!(*at++ & 0x80)) return number;
        }
    }

    std::int32_t signed_number() {
        const std::uint8_t *start = at;
        std::uint32_t number = unsigned_number();
        auto bits = 7 * (at - start);
        bool is_negative = bits < 32 && at[-1] & 0x40;
        return static_cast<std::int32_t>(is_negative ? number | ~0U << bits : number);
    }
};

// The number of the first type that matches, or 0.
static std::int32_t choose(Thrown &thrown, const std::uint8_t *table, std::uint32_t landing_pad) {
    // The first byte says that landing pads have no base address.
    Reader reader{table + 1};
    if (*reader.at++ == OMITTED) return 0;
    std::uint32_t types_offset = reader.unsigned_number();
    auto types_end = reinterpret_cast<const std::type_info *const *>(reader.at + types_offset);
    reader.at++;  // The landing pads' encoding, which is always the same.
    std::uint32_t pads_length = reader.unsigned_number();
    const std::uint8_t *actions = reader.at + pads_length;

    std::uint32_t first_action = 0;
    for (std::uint32_t pad = 0; pad <= landing_pad; pad++) {
        reader.unsigned_number();
        first_action = reader.unsigned_number();
    }
    if (first_action == 0) return 0;

    for (reader.at = actions + first_action - 1;;) {
        if (std::int32_t number = reader.signed_number(); number > 0) {
            if (thrown.matches(types_end[-number])) return number;
        }
        std::int32_t to_next = Reader{reader}.signed_number();
        if (to_next == 0) return 0;
        reader.at += to_next;
    }
}

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler knows them by these names
extern "C" {

struct Question {
    std::uint32_t landing_pad;
    const std::uint8_t *table;
    std::int32_t chosen;
};

Question __wasm_lpad_context;

int _Unwind_CallPersonality(Thrown *thrown) {
    Question &question = __wasm_lpad_context;
    question.chosen = choose(*thrown, question.table, question.landing_pad);
    return 0;
}
}
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace sutda_glue
