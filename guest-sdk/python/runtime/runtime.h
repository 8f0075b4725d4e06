// The Python runtime is a bot made with the C SDK whose hooks call a script's functions.
// What is easier in Python is in library/_sutda_runtime.
#ifndef SUTDA_HOST_PYTHON_RUNTIME_H
#define SUTDA_HOST_PYTHON_RUNTIME_H

#include <Python.h>

#include "system.h"

// interpreter.c

// Returns the value, unless it is null because something was raised.
PyObject *or_crash(PyObject *value);
// For use before the snapshot. The result is never freed.
PyObject *imported(const char *module, const char *name);
// The script's hook, borrowed, or null if it has none.
PyObject *find_hook(PyObject *name);
// Takes over the arguments, and returns only if the hook did. A missing hook returns None.
PyObject *call_hook(PyObject *name, int count, PyObject *arguments[]);

// games.c

void prepare_games(void);

// plugin.c

void prepare_plugin(void);

// services.c

PyObject *new_services_module(void);

#endif
