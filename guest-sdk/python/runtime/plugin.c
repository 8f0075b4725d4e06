// The hooks of a plug-in game's bots and of its referee, which all take and return JSON.
#include "runtime.h"
// After Python.h, which must come first.
#include <stdlib.h>

static PyObject *act_name, *start_name, *next_name;
// From _sutda_runtime.plugin. The last two give bytes, or forfeit.
static PyObject *from_json, *move_as_json, *step_as_json;

// Takes over the argument.
static PyObject *call(PyObject *function, PyObject *argument) {
    PyObject *result = or_crash(PyObject_CallOneArg(function, argument));
    Py_DECREF(argument);
    return result;
}

static const abi_list *exchange(PyObject *hook, char *text, size_t length, PyObject *as_json) {
    static PyObject *json;
    static abi_list answer;
    show_growth();
    PyObject *given = call(from_json, or_crash(PyUnicode_FromStringAndSize(text, (long)length)));
    free(text);
    Py_XDECREF(json);
    json = call(as_json, call_hook(hook, 1, &given));
    answer = (abi_list){PyBytes_AS_STRING(json), PyBytes_GET_SIZE(json)};
    return &answer;
}

EXPORT("sutda-host:plugin/hooks@1.0.0#act") const abi_list *export_act(char *view, size_t length) {
    return exchange(act_name, view, length, move_as_json);
}

EXPORT("sutda-host:referee/hooks@1.0.0#start")
const abi_list *export_referee_start(char *setup, size_t length) {
    return exchange(start_name, setup, length, step_as_json);
}

EXPORT("sutda-host:referee/hooks@1.0.0#next")
const abi_list *export_referee_next(char *moves, size_t length) {
    return exchange(next_name, moves, length, step_as_json);
}

void prepare_plugin(void) {
    const char *module = "_sutda_runtime.plugin";
    act_name = PyUnicode_InternFromString("act");
    start_name = PyUnicode_InternFromString("start");
    next_name = PyUnicode_InternFromString("next");
    from_json = imported(module, "from_json");
    move_as_json = imported(module, "move_as_json");
    step_as_json = imported(module, "step_as_json");
}
