// Each game's hooks. Arguments and ordinary moves are handled here, where they cost least fuel.
#include "runtime.h"

// After Python.h, which must come first.
#include "combo.h"
#include "numfield.h"
#include "sutda.h"

#define NUMBER(value) PyLong_FromUnsignedLong(value)
#define RECORD(type, ...) \
    new_record(type, COUNT(((PyObject *[]){__VA_ARGS__})), (PyObject *[]){__VA_ARGS__})

// A hook, and the named tuple that it takes.
typedef struct {
    PyObject *name, *type;
} hook;

static hook game_start, round_start, turn_start, round_end, game_end, numfield_init, combo_turn;
static PyObject *initial_turn_name, *turn_name, *destroy_name;
static PyObject *turn_type, *actions[3], *whos[2], *rules[2];
// From _sutda_runtime.moves. Each makes a plain move of any other form, or forfeits.
static PyObject *as_turn, *as_bet, *as_word;
static int players;

// Takes over the values.
static PyObject *new_record(PyObject *type, int count, PyObject *values[]) {
    PyTypeObject *class = (PyTypeObject *)type;
    PyObject *record = or_crash(type ? class->tp_alloc(class, count) : PyTuple_New(count));
    for (int field = 0; field < count; field++) PyTuple_SET_ITEM(record, field, values[field]);
    return record;
}

static PyObject *ask(hook asked, PyObject *data) { return call_hook(asked.name, 1, &data); }

static void tell(hook told, PyObject *data) { Py_DECREF(ask(told, data)); }

// Takes over the move.
static PyObject *converted(PyObject *convert, PyObject *move) {
    PyObject *plain = or_crash(PyObject_CallOneArg(convert, move));
    Py_DECREF(move);
    return plain;
}

static bool is_int_within(PyObject *value, long long least, long long most, long long *number) {
    int overflow = 0;
    if (!PyLong_CheckExact(value)) return false;
    *number = PyLong_AsLongLongAndOverflow(value, &overflow);
    return !overflow && *number >= least && *number <= most;
}

// Sutda

static PyObject *new_cards(sutda_hand hand) {
    return RECORD(NULL, NUMBER(hand.open), NUMBER(hand.hidden));
}

static PyObject *new_turn(sutda_turn move) {
    return RECORD(turn_type, Py_NewRef(actions[move.action]), NUMBER(move.money));
}

static bool is_plain_turn(PyObject *value, sutda_turn *move) {
    long long money = 0;
    bool is_tuple = PyTuple_CheckExact(value) || Py_IS_TYPE(value, (PyTypeObject *)turn_type);
    if (!is_tuple || PyTuple_GET_SIZE(value) != 2) return false;
    if (!is_int_within(PyTuple_GET_ITEM(value, 1), 0, UINT32_MAX, &money)) return false;
    for (int action = 0; action < COUNT(actions); action++) {
        *move = (sutda_turn){action, money};
        if (PyTuple_GET_ITEM(value, 0) == actions[action]) return true;
    }
    return false;
}

void on_game_start(const sutda_game_start *data) {
    // The module starts with the classic rules.
    if (data->rules != SUTDA_CLASSIC) {
        PyObject *module = or_crash(PyImport_ImportModule("sutda_host.sutda"));
        if (PyObject_SetAttrString(module, "rules_in_play", rules[data->rules]) < 0) or_crash(NULL);
    }
    if (!find_hook(game_start.name)) return;
    tell(game_start, RECORD(game_start.type, NUMBER(data->my_money), NUMBER(data->op_money),
                            NUMBER(data->rounds), Py_NewRef(rules[data->rules])));
}

void on_round_start(const sutda_round_start *data) {
    if (!find_hook(round_start.name)) return;
    tell(round_start, RECORD(round_start.type, NUMBER(data->round), NUMBER(data->my_money),
                             NUMBER(data->op_money), new_cards(data->my_cards),
                             NUMBER(data->op_card), Py_NewRef(whos[data->who_first])));
}

sutda_turn on_turn_start(const sutda_turn_start *data) {
    PyObject *bet = data->op_turn_result.money ? new_turn(data->op_turn_result) : Py_NewRef(Py_None);
    PyObject *result =
        ask(turn_start, RECORD(turn_start.type, new_cards(data->my_cards), NUMBER(data->op_card),
                               bet, NUMBER(data->my_money), NUMBER(data->op_money),
                               NUMBER(data->pot)));
    sutda_turn move = {SUTDA_DIE, 1};
    if (!is_plain_turn(result, &move)) {
        result = converted(as_turn, result);
        if (!is_plain_turn(result, &move)) __builtin_trap();
    }
    Py_DECREF(result);
    return move;
}

void on_round_end(const sutda_round_end *data) {
    if (!find_hook(round_end.name)) return;
    tell(round_end,
         RECORD(round_end.type, PyLong_FromLong(data->win), new_turn(data->last_turn_result),
                Py_NewRef(whos[data->who_last]), NUMBER(data->my_money), NUMBER(data->op_money),
                new_cards(data->my_cards), new_cards(data->op_cards)));
}

void on_game_end(const sutda_game_end *data) {
    if (!find_hook(game_end.name)) return;
    tell(game_end, RECORD(game_end.type, PyLong_FromLong(data->win), NUMBER(data->my_money),
                          NUMBER(data->op_money)));
}

// Numfield

static int read_bet(PyObject *result) {
    long long bet = 0;
    if (!is_int_within(result, INT32_MIN, INT32_MAX, &bet)) {
        result = converted(as_bet, result);
        bet = PyLong_AsLong(result);
    }
    Py_DECREF(result);
    return (int)bet;
}

static PyObject *by_player(const int numbers[]) {
    PyObject *list = or_crash(PyList_New(players));
    for (int seat = 0; seat < players; seat++) {
        PyList_SET_ITEM(list, seat, PyLong_FromLong(numbers[seat]));
    }
    return list;
}

void priv_init(const numfield_setup *setup) {
    players = setup->opponents;
    tell(numfield_init, RECORD(numfield_init.type, NUMBER(setup->max_steps),
                               PyLong_FromLong(setup->max_playable_number),
                               PyLong_FromLong(setup->step_bonus), NUMBER(players)));
}

int initial_turn(void) { return read_bet(call_hook(initial_turn_name, 0, NULL)); }

int turn(int last_turns[], int scores[], int carry_over, int turn_no) {
    PyObject *arguments[] = {by_player(last_turns), by_player(scores), PyLong_FromLong(carry_over),
                             NUMBER(turn_no)};
    return read_bet(call_hook(turn_name, COUNT(arguments), arguments));
}

void destroy(void) { Py_DECREF(call_hook(destroy_name, 0, NULL)); }

// Combo

const char *find_word(const combo_turn_start *data) {
    static PyObject *word;
    Py_XDECREF(word);
    PyObject *turn_data = RECORD(combo_turn.type, NUMBER(data->turn), NUMBER(data->time_ms),
                                 PyBool_FromLong(data->hidden));
    word = converted(as_word, ask(combo_turn, turn_data));
    return PyBytes_AsString(word);
}

static hook new_hook(const char *name, const char *module, const char *type) {
    return (hook){PyUnicode_InternFromString(name), imported(module, type)};
}

static void intern_all(PyObject *names[], int count, const char *const texts[]) {
    for (int index = 0; index < count; index++) {
        names[index] = PyUnicode_InternFromString(texts[index]);
    }
}

void prepare_games(void) {
    const char *sutda = "sutda_host.sutda", *moves = "_sutda_runtime.moves";
    game_start = new_hook("on_game_start", sutda, "GameStart");
    round_start = new_hook("on_round_start", sutda, "RoundStart");
    turn_start = new_hook("on_turn_start", sutda, "TurnStart");
    round_end = new_hook("on_round_end", sutda, "RoundEnd");
    game_end = new_hook("on_game_end", sutda, "GameEnd");
    turn_type = imported(sutda, "Turn");
    intern_all(actions, COUNT(actions), (const char *[]){"raise", "call", "die"});
    intern_all(whos, COUNT(whos), (const char *[]){"me", "op"});
    intern_all(rules, COUNT(rules), (const char *[]){"classic", "table-stakes"});

    numfield_init = new_hook("priv_init", "sutda_host.numfield", "Setup");
    initial_turn_name = PyUnicode_InternFromString("initial_turn");
    turn_name = PyUnicode_InternFromString("turn");
    destroy_name = PyUnicode_InternFromString("destroy");

    combo_turn = new_hook("find_word", "sutda_host.combo", "TurnStart");

    as_turn = imported(moves, "as_turn");
    as_bet = imported(moves, "as_bet");
    as_word = imported(moves, "as_word");
}
