// The linker puts these between the host and the author's hooks. Being noexcept, they turn an
// exception that nothing caught into a `crash` with its message.
#include "combo.h"
#include "numfield.h"
#include "plugin.h"
#include "sutda.h"

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names
#define GUARD(Result, hook, parameters, arguments) \
    extern "C" Result __real_##hook parameters;    \
    extern "C" Result __wrap_##hook parameters noexcept { return __real_##hook arguments; }

GUARD(void, start_up, (), ())

GUARD(void, on_game_start, (const sutda_game_start *data), (data))
GUARD(void, on_round_start, (const sutda_round_start *data), (data))
GUARD(sutda_turn, on_turn_start, (const sutda_turn_start *data), (data))
GUARD(void, on_round_end, (const sutda_round_end *data), (data))
GUARD(void, on_game_end, (const sutda_game_end *data), (data))

GUARD(void, priv_init, (const numfield_setup *setup), (setup))
GUARD(int, initial_turn, (), ())
GUARD(int, turn, (int *bets, int *scores, int carry, int number), (bets, scores, carry, number))
GUARD(void, destroy, (), ())

GUARD(const char *, find_word, (const combo_turn_start *data), (data))

GUARD(const char *, act, (const json_value *view), (view))
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)
