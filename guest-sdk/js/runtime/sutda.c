// Sutda's hooks, and the `sutda` global.
#include "sutda.h"

#include "runtime.h"
#include "sutda_state.h"

#define RECORD_TYPE(...) \
    record_type_of((const char *[]){__VA_ARGS__}, COUNT(((const char *[]){__VA_ARGS__})))
#define RECORD(type, ...) new_record(type, (JSValue[]){__VA_ARGS__})

static hook game_start, round_start, turn_start, round_end, game_end;
static record_type *game_start_type, *round_start_type, *turn_start_type, *round_end_type,
    *game_end_type, *turn_type;
static JSValue actions[3], players[2], rule_sets[2], helpers;
static JSAtom action_field, money_field;

// Money is at most two million, so it is always a small integer to QuickJS.
static JSValue number(uint32_t value) { return JS_NewInt32(context, (int32_t)value); }

static JSValue shared(JSValueConst text) { return JS_DupValue(context, text); }

static JSValue cards(sutda_hand hand) {
    return JS_NewArrayFrom(context, 2, (JSValue[]){number(hand.open), number(hand.hidden)});
}

static JSValue move(sutda_turn turn) {
    return RECORD(turn_type, shared(actions[turn.action]), number(turn.money));
}

static JSValue call_with(hook hook, JSValue data) { return call_hook(hook, 1, &data); }

void on_game_start(const sutda_game_start *data) {
    call_with(game_start, RECORD(game_start_type, number(data->my_money), number(data->op_money),
                                 number(data->rounds), shared(rule_sets[data->rules])));
}

void on_round_start(const sutda_round_start *data) {
    if (!has_hook(round_start)) return;
    call_with(round_start, RECORD(round_start_type, number(data->my_money), number(data->op_money),
                                  cards(data->my_cards), number(data->op_card),
                                  shared(players[data->who_first]), number(data->round)));
}

static sutda_turn refuse(const char *what, JSValue value, const char *rule) {
    refuse_move(what, value, rule);
    return sutda_die();
}

static sutda_turn read_move(JSValue result) {
    if (!JS_IsObject(result) || JS_IsPromise(result) || JS_IsArray(result)) {
        return refuse("", result, "a move is an object such as {action: \"call\", money: 1}");
    }
    JSValue action = or_crash(JS_GetProperty(context, result, action_field));
    JSValue money = or_crash(JS_GetProperty(context, result, money_field));
    JS_FreeValue(context, result);
    int index = 0;
    while (index < COUNT(actions) && !JS_IsStrictEqual(context, action, actions[index])) index++;
    if (index == COUNT(actions)) {
        return refuse("action ", action, "it must be \"raise\", \"call\" or \"die\"");
    }
    JS_FreeValue(context, action);
    int64_t amount = 0;
    if (!is_whole_number(money, 0, UINT32_MAX, &amount)) {
        return refuse("money ", money, "it must be a whole number from 1 to what the bot holds");
    }
    return (sutda_turn){(sutda_action)index, (uint32_t)amount};
}

sutda_turn on_turn_start(const sutda_turn_start *data) {
    JSValue raise = data->op_turn_result.money ? move(data->op_turn_result) : JS_NULL;
    JSValue record = RECORD(turn_start_type, cards(data->my_cards), number(data->op_card), raise,
                            number(data->my_money), number(data->op_money), number(data->pot));
    return read_move(call_with(turn_start, record));
}

void on_round_end(const sutda_round_end *data) {
    if (!has_hook(round_end)) return;
    call_with(round_end,
              RECORD(round_end_type, JS_NewInt32(context, data->win), move(data->last_turn_result),
                     shared(players[data->who_last]), number(data->my_money),
                     number(data->op_money), cards(data->my_cards), cards(data->op_cards)));
}

void on_game_end(const sutda_game_end *data) {
    call_with(game_end, RECORD(game_end_type, JS_NewInt32(context, data->win),
                               number(data->my_money), number(data->op_money)));
}

static bool read_card(JSValue value, uint8_t *card) {
    int64_t whole = 0;
    bool is_card = is_whole_number(value, 1, 20, &whole);
    if (!is_card && !JS_IsException(value)) {
        JS_ThrowRangeError(context, "a card is a number from 1 to 20, and a hand is [card, card]");
    }
    JS_FreeValue(context, value);
    *card = (uint8_t)whole;
    return is_card;
}

static bool read_hand(JSValueConst pair, sutda_hand *hand) {
    return read_card(JS_GetPropertyUint32(context, pair, 0), &hand->open) &&
           read_card(JS_GetPropertyUint32(context, pair, 1), &hand->hidden);
}

NATIVE(js_rank) {
    sutda_hand hand;
    return read_hand(argv[0], &hand) ? JS_NewInt32(ctx, sutda_rank(hand)) : JS_EXCEPTION;
}

NATIVE(js_name) {
    sutda_hand hand;
    return read_hand(argv[0], &hand) ? JS_NewString(ctx, sutda_name(hand)) : JS_EXCEPTION;
}

NATIVE(js_wins) {
    sutda_hand hand;
    uint8_t op_card = 0;
    if (!read_hand(argv[0], &hand) || !read_card(shared(argv[1]), &op_card)) return JS_EXCEPTION;
    return JS_NewInt32(ctx, sutda_wins(hand, op_card));
}

NATIVE(js_is_table_stakes) { return JS_NewBool(ctx, sutda_rules_in_play == SUTDA_TABLE_STAKES); }

void prepare_sutda(void) {
    game_start = new_hook("onGameStart", false);
    round_start = new_hook("onRoundStart", false);
    turn_start = new_hook("onTurnStart", true);
    round_end = new_hook("onRoundEnd", false);
    game_end = new_hook("onGameEnd", false);

    game_start_type = RECORD_TYPE("my_money", "op_money", "rounds", "rules");
    round_start_type =
        RECORD_TYPE("my_money", "op_money", "my_cards", "op_card", "who_first", "round");
    turn_start_type =
        RECORD_TYPE("my_cards", "op_card", "op_turn_result", "my_money", "op_money", "pot");
    round_end_type = RECORD_TYPE("win", "last_turn_result", "who_last", "my_money", "op_money",
                                 "my_cards", "op_cards");
    game_end_type = RECORD_TYPE("win", "my_money", "op_money");
    turn_type = RECORD_TYPE("action", "money");
    // A script builds its move field by field, which is far cheaper if each step's shape exists.
    RECORD_TYPE("action");

    action_field = JS_NewAtom(context, "action");
    money_field = JS_NewAtom(context, "money");
    actions[SUTDA_RAISE] = JS_NewAtomString(context, "raise");
    actions[SUTDA_CALL] = JS_NewAtomString(context, "call");
    actions[SUTDA_DIE] = JS_NewAtomString(context, "die");
    players[SUTDA_ME] = JS_NewAtomString(context, "me");
    players[SUTDA_OP] = JS_NewAtomString(context, "op");
    rule_sets[SUTDA_CLASSIC] = JS_NewAtomString(context, "classic");
    rule_sets[SUTDA_TABLE_STAKES] = JS_NewAtomString(context, "table-stakes");

    JSValue natives[] = {JS_NewCFunction(context, js_rank, "rank", 1),
                         JS_NewCFunction(context, js_name, "name", 1),
                         JS_NewCFunction(context, js_wins, "wins", 2),
                         JS_NewCFunction(context, js_is_table_stakes, "isTableStakes", 0)};
    helpers = call_prelude("sutdaHelpers", COUNT(natives), natives);
}

void enter_sutda(void) { set_global("sutda", shared(helpers)); }
