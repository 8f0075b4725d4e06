// Takes the place of a starter's test: it runs the bot's hook, and checks what stands in for the host.
// It is C++ too.
#include <assert.h>
#include <string.h>

#include "native/sutda_native.h"

int main(void) {
#ifdef __cplusplus
    start_up();
#endif
    sutda_game_start game = {1, 1, 1, SUTDA_CLASSIC};
    on_game_start(&game);

    sutda_turn_start last_coin = {{3, 6}, 5, {SUTDA_RAISE, 0}, 1, 9, 0};
    assert(strcmp(sutda_name(last_coin.my_cards), "9 kkeut") == 0);
    assert(sutda_wins(last_coin.my_cards, last_coin.op_card) == 16);
    assert(sutda_call(&last_coin).action == SUTDA_DIE);
    sutda_set_rules(SUTDA_TABLE_STAKES);
    assert(sutda_call(&last_coin).action == SUTDA_RAISE);

    host_set_fuel(15000);
    assert(host_fuel_left() == 15000 && host_fuel_left() == 5000 && host_fuel_left() == 0);
}
