// Connects wit/sutda.wit to the hooks of sutda.h.
#include "sutda.h"

#include "abi.h"
#include "sutda_state.h"

#define HOOK(name) EXPORT("sutda-host:sutda/hooks@1.0.0#" name)

OPTIONAL void on_game_start(const sutda_game_start *data) { (void)data; }
OPTIONAL void on_round_start(const sutda_round_start *data) { (void)data; }
OPTIONAL void on_round_end(const sutda_round_end *data) { (void)data; }
OPTIONAL void on_game_end(const sutda_game_end *data) { (void)data; }

HOOK("on-game-start")
void export_game_start(uint32_t my_money, uint32_t op_money, uint32_t rounds, sutda_rules rules) {
    sutda_rules_in_play = rules;
    on_game_start(&(sutda_game_start){my_money, op_money, rounds, rules});
    abi_hook_done();
}

HOOK("on-round-start")
void export_round_start(uint32_t round, uint32_t my_money, uint32_t op_money, uint8_t open,
                        uint8_t hidden, uint8_t op_card, sutda_who who_first) {
    on_round_start(
        &(sutda_round_start){round, my_money, op_money, {open, hidden}, op_card, who_first});
    abi_hook_done();
}

HOOK("on-turn-start")
const sutda_turn *export_turn_start(uint8_t open, uint8_t hidden, uint8_t op_card, bool is_facing,
                                    sutda_action action, uint32_t standing, uint32_t my_money,
                                    uint32_t op_money, uint32_t pot) {
    static sutda_turn move;
    sutda_turn raise = {action, is_facing ? standing : 0};
    move =
        on_turn_start(&(sutda_turn_start){{open, hidden}, op_card, raise, my_money, op_money, pot});
    abi_hook_done();
    if ((unsigned)move.action > SUTDA_DIE) {
        static const char why[] = "returned an action that is not raise, call or die";
        abi_fail(FAULT_ILLEGAL_MOVE, why, sizeof why - 1, false, 0);
        move = sutda_die();
    }
    return &move;
}

HOOK("on-round-end")
void export_round_end(int win, sutda_action action, uint32_t money, sutda_who who_last,
                      uint32_t my_money, uint32_t op_money, uint8_t open, uint8_t hidden,
                      uint8_t op_open, uint8_t op_hidden) {
    on_round_end(&(sutda_round_end){
        win, {action, money}, who_last, my_money, op_money, {open, hidden}, {op_open, op_hidden}});
    abi_hook_done();
}

HOOK("on-game-end") void export_game_end(int win, uint32_t my_money, uint32_t op_money) {
    on_game_end(&(sutda_game_end){win, my_money, op_money});
    abi_hook_done();
}
