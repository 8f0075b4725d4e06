// A Sutda bot in C: define on_turn_start, and any other hook that you need.
// wit/sutda.wit documents each field. `op` is the opponent.
#ifndef SUTDA_HOST_SUTDA_H
#define SUTDA_HOST_SUTDA_H

#include "host.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { SUTDA_CLASSIC, SUTDA_TABLE_STAKES } sutda_rules;
typedef enum { SUTDA_ME, SUTDA_OP } sutda_who;
typedef enum { SUTDA_RAISE, SUTDA_CALL, SUTDA_DIE } sutda_action;

typedef struct {
    sutda_action action;
    uint32_t money;
} sutda_turn;

// Cards are 1 to 20. The opponent sees `open`.
typedef struct {
    uint8_t open, hidden;
} sutda_hand;

typedef struct {
    uint32_t my_money, op_money, rounds;
    sutda_rules rules;
} sutda_game_start;

typedef struct {
    uint32_t round, my_money, op_money;
    sutda_hand my_cards;
    uint8_t op_card;
    sutda_who who_first;
} sutda_round_start;

typedef struct {
    sutda_hand my_cards;
    uint8_t op_card;
    // The opponent's raise. Its `money`, the standing bet, is 0 when you open.
    sutda_turn op_turn_result;
    uint32_t my_money, op_money, pot;
} sutda_turn_start;

typedef struct {
    int win;
    sutda_turn last_turn_result;
    sutda_who who_last;
    uint32_t my_money, op_money;
    // `op_cards.hidden` is 0 if the round ended with a die.
    sutda_hand my_cards, op_cards;
} sutda_round_end;

typedef struct {
    int win;
    uint32_t my_money, op_money;
} sutda_game_end;

void on_game_start(const sutda_game_start *data);
void on_round_start(const sutda_round_start *data);
sutda_turn on_turn_start(const sutda_turn_start *data);
void on_round_end(const sutda_round_end *data);
void on_game_end(const sutda_game_end *data);

// Higher for the stronger hand. The thousands give the kind: 0 to 9 kkeut, 10 to 19 ttaeng,
// 20 to 22 gwang-ttaeng.
int sutda_rank(sutda_hand hand);
// Such as "9 kkeut".
const char *sutda_name(sutda_hand hand);
// How many of the 17 unseen cards, as the opponent's second card, the hand would beat.
int sutda_wins(sutda_hand hand, uint8_t op_card);
// sutda_wins as a chance from 0 to 1.
double sutda_odds(sutda_hand hand, uint8_t op_card);

// Whether there is a bet to call, and you can pay it.
bool sutda_can_call(const sutda_turn_start *data);
// Whether you can raise and keep one coin back, which a later die needs.
bool sutda_can_raise(const sutda_turn_start *data);
// The raise nearest to `money` that is legal and keeps one coin back; failing that, sutda_call.
sutda_turn sutda_raise(const sutda_turn_start *data, uint32_t money);
// The cheapest way to stay in: a call, or a raise of 1 when opening; failing that, a die.
// It bets the last coin unless a raise could follow, to which no answer would be legal.
sutda_turn sutda_call(const sutda_turn_start *data);
// Gives up the round, which costs 1.
sutda_turn sutda_die(void);

#ifdef __cplusplus
}
#endif
#endif
