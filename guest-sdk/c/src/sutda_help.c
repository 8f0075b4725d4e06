// Hand ranking, odds and legal moves.
#include "sutda.h"
#include "sutda_state.h"

enum { DECK = 20, UNSEEN = 17, KIND = 1000 };

static int face(int card) { return card > 10 ? card - 10 : card; }

int sutda_rank(sutda_hand hand) {
    int low = hand.open < hand.hidden ? hand.open : hand.hidden;
    int high = hand.open + hand.hidden - low;
    if (low == 3 && high == 8) return 22 * KIND;
    if (low == 1 && high == 8) return 21 * KIND;
    if (low == 1 && high == 3) return 20 * KIND;
    if (high - low == 10) return (9 + low) * KIND;
    int top_face = face(low) > face(high) ? face(low) : face(high);
    return (low + high) % 10 * KIND + top_face * DECK + high;
}

const char *sutda_name(sutda_hand hand) {
    static const char *const names[] = {
        "0 kkeut",  "1 kkeut",   "2 kkeut",          "3 kkeut",          "4 kkeut",
        "5 kkeut",  "6 kkeut",   "7 kkeut",          "8 kkeut",          "9 kkeut",
        "1 ttaeng", "2 ttaeng",  "3 ttaeng",         "4 ttaeng",         "5 ttaeng",
        "6 ttaeng", "7 ttaeng",  "8 ttaeng",         "9 ttaeng",         "10 ttaeng",
        "1-3 gwang-ttaeng",      "1-8 gwang-ttaeng", "3-8 gwang-ttaeng",
    };
    bool is_hand = hand.open >= 1 && hand.open <= DECK && hand.hidden >= 1 && hand.hidden <= DECK;
    return is_hand ? names[sutda_rank(hand) / KIND] : "unknown";
}

int sutda_wins(sutda_hand hand, uint8_t op_card) {
    int rank = sutda_rank(hand), wins = 0;
    for (int card = 1; card <= DECK; card++) {
        if (card == hand.open || card == hand.hidden || card == op_card) continue;
        wins += rank > sutda_rank((sutda_hand){op_card, (uint8_t)card});
    }
    return wins;
}

double sutda_odds(sutda_hand hand, uint8_t op_card) {
    return sutda_wins(hand, op_card) / (double)UNSEEN;
}

sutda_rules sutda_rules_in_play = SUTDA_CLASSIC;

bool sutda_can_call(const sutda_turn_start *data) {
    return data->op_turn_result.money > 0 && data->op_turn_result.money <= data->my_money;
}

bool sutda_can_raise(const sutda_turn_start *data) {
    return data->op_turn_result.money + 1 < data->my_money;
}

sutda_turn sutda_raise(const sutda_turn_start *data, uint32_t money) {
    if (!sutda_can_raise(data)) return sutda_call(data);
    uint32_t least = data->op_turn_result.money + 1, most = data->my_money - 1;
    return (sutda_turn){SUTDA_RAISE, money < least ? least : money > most ? most : money};
}

static bool can_bet_last_coin(const sutda_turn_start *data) {
    return data->op_turn_result.money == 0 &&
           (data->op_money <= 1 || sutda_rules_in_play == SUTDA_TABLE_STAKES);
}

sutda_turn sutda_call(const sutda_turn_start *data) {
    if (sutda_can_call(data)) return (sutda_turn){SUTDA_CALL, data->op_turn_result.money};
    bool can_open = sutda_can_raise(data) || can_bet_last_coin(data);
    return can_open ? (sutda_turn){SUTDA_RAISE, 1} : sutda_die();
}

sutda_turn sutda_die(void) { return (sutda_turn){SUTDA_DIE, 1}; }
