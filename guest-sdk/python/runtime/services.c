// The module `_sutda_host`: what Python code may ask of the host.
#include <stdlib.h>

#include "runtime.h"

#define NATIVE(name) static PyObject *name(PyObject *module, PyObject *argument)

IMPORT("sutda-host:combo/scoring@1.0.0", "score") uint32_t abi_score(const char *word, size_t length);

// False if it is no str, or holds half a surrogate pair.
static bool as_text(PyObject *value, abi_list *text) {
    Py_ssize_t length = 0;
    if (PyUnicode_Check(value)) text->start = PyUnicode_AsUTF8AndSize(value, &length);
    else PyErr_Format(PyExc_TypeError, "expected a str, not %s", Py_TYPE(value)->tp_name);
    text->length = length;
    return text->start != NULL;
}

NATIVE(py_log) {
    abi_list text = {0};
    if (!as_text(argument, &text)) return NULL;
    abi_log(text.start, text.length);
    Py_RETURN_NONE;
}

NATIVE(py_score) {
    abi_list word = {0};
    if (!as_text(argument, &word)) return NULL;
    return PyLong_FromUnsignedLong(abi_score(word.start, word.length));
}

NATIVE(py_fuel_left) { return PyLong_FromUnsignedLongLong(abi_fuel_left()); }

NATIVE(py_fail) {
    int kind = 0;
    unsigned line = 0;
    PyObject *message = NULL;
    abi_list text = {0};
    if (!PyArg_ParseTuple(argument, "iOI", &kind, &message, &line)) return NULL;
    if (!as_text(message, &text)) return NULL;
    abi_fail(kind, text.start, text.length, line > 0, line);
    Py_RETURN_NONE;
}

NATIVE(py_file_name) {
    abi_list name;
    source_file_name(&name);
    return PyUnicode_FromStringAndSize(name.start, (long)name.length);
}

NATIVE(py_environment) {
    abi_list all;
    get_environment(&all);
    show_growth();
    const variable *variables = all.start;
    PyObject *pairs = or_crash(PyList_New((long)all.length));
    for (size_t at = 0; at < all.length; at++) {
        abi_list name = variables[at].name, value = variables[at].value;
        PyObject *pair = Py_BuildValue("(s#s#)", name.start, (Py_ssize_t)name.length, value.start,
                                       (Py_ssize_t)value.length);
        PyList_SetItem(pairs, (long)at, or_crash(pair));
    }
    return pairs;
}

PyObject *new_services_module(void) {
    static PyMethodDef functions[] = {
        {"log", py_log, METH_O, NULL},
        {"score", py_score, METH_O, NULL},
        {"fuel_left", py_fuel_left, METH_NOARGS, NULL},
        {"fail", py_fail, METH_VARARGS, NULL},
        {"file_name", py_file_name, METH_NOARGS, NULL},
        {"environment", py_environment, METH_NOARGS, NULL},
        {0},
    };
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, "_sutda_host", .m_methods = functions};
    return PyModuleDef_Init(&module);
}
