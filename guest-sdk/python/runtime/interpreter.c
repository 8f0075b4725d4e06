// A script's life: the snapshot that it starts from, compiling it, loading it and calling it.
#include <stdlib.h>

#include "runtime.h"

#define TOOL(name) EXPORT("sutda-host:script/python-tools#" name)

// Growing memory is a system call for the host, so a small script should never need to.
enum { SPARE_HEAP_BYTES = 1536 * 1024 };

static PyObject *glue, *hooks;

PyObject *or_crash(PyObject *value) {
    static const char fallback[] = "an exception that cannot be shown was raised";
    if (value) return value;
    PyObject *type = NULL, *error = NULL, *trace = NULL;
    PyErr_Fetch(&type, &error, &trace);
    PyObject_CallMethod(glue, "crash", "(O)", error);
    abi_fail(FAULT_CRASH, fallback, sizeof fallback - 1, false, 0);
    __builtin_trap();
}

static PyObject *or_abort(PyObject *value) {
    if (value) return value;
    PyErr_Print();
    abort();
}

PyObject *imported(const char *module, const char *name) {
    return or_abort(PyObject_GetAttrString(or_abort(PyImport_ImportModule(module)), name));
}

PyObject *find_hook(PyObject *name) { return PyDict_GetItemWithError(hooks, name); }

PyObject *call_hook(PyObject *name, int count, PyObject *arguments[]) {
    show_growth();
    PyObject *hook = find_hook(name);
    PyObject *result = hook ? PyObject_Vectorcall(hook, arguments, count, NULL) : Py_None;
    or_crash(result);
    for (int index = 0; index < count; index++) Py_DECREF(arguments[index]);
    return result;
}

// Output is not buffered, so there is nothing to flush.
void abi_hook_done(void) {}

static void check(PyStatus status) {
    if (PyStatus_Exception(status)) Py_ExitStatusException(status);
}

static void start_interpreter(void) {
    PyPreConfig encoding;
    PyPreConfig_InitIsolatedConfig(&encoding);
    encoding.utf8_mode = 1;
    check(Py_PreInitialize(&encoding));

    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    config.buffered_stdio = config.site_import = config.write_bytecode = 0;
    // Strings hash alike in every game and build, so sets keep their order.
    config.use_hash_seed = 1;
    config.hash_seed = 0;
    config.module_search_paths_set = 1;
    check(PyWideStringList_Append(&config.module_search_paths, L"/lib"));
    check(PyConfig_SetString(&config, &config.home, L"/"));
    check(PyConfig_SetString(&config, &config.pycache_prefix, L"/cache"));
    check(PyConfig_SetString(&config, &config.stdio_errors, L"backslashreplace"));
    PyImport_AppendInittab("_sutda_host", new_services_module);
    check(Py_InitializeFromConfig(&config));
}

// Runs once, when the runtime is built. The memory that it leaves is what every instance starts with.
EXPORT("initialize") void initialize(void) {
    __wasm_call_ctors();
    mount_library();
    start_interpreter();
    glue = or_abort(PyImport_ImportModule("_sutda_runtime"));
    prepare_games();
    prepare_plugin();
    or_abort(PyObject_CallMethod(glue, "prepare_snapshot", NULL));
    void *volatile spare = malloc(SPARE_HEAP_BYTES);
    free(spare);
}

// The clock is first read after the script is fetched, whose cost differs in a standalone bot.
static PyObject *call_with_script(const char *function) {
    abi_list bytecode, files;
    source_bytecode(&bytecode);
    source_files(&files);
    show_calls(PyThreadState_Get());
    mount_project(files.start);
    leave_snapshot();
    PyObject *bytes = or_crash(PyBytes_FromStringAndSize(bytecode.start, (long)bytecode.length));
    free((void *)bytecode.start);
    return or_crash(PyObject_CallMethod(glue, function, "(N)", bytes));
}

EXPORT("sutda-host:host/startup@1.0.0#start") void start(void) { hooks = call_with_script("start"); }

// Admission throws the instance away after these, so nothing is freed.
static const abi_list *answer(PyObject *bytes) {
    static abi_list list;
    char *first = NULL;
    Py_ssize_t length = 0;
    if (PyBytes_AsStringAndSize(bytes, &first, &length) < 0) or_crash(NULL);
    list = (abi_list){first, length};
    return &list;
}

TOOL("compile") const abi_list *tool_compile(void) { return answer(call_with_script("compile_bot")); }

TOOL("defines") bool tool_defines(const char *name, size_t length) {
    PyObject *text = or_crash(PyUnicode_FromStringAndSize(name, (long)length));
    return or_crash(PyObject_CallMethod(glue, "defines", "(N)", text)) == Py_True;
}

TOOL("choice") const abi_list *tool_choice(void) {
    return answer(or_crash(PyObject_CallMethod(glue, "choice", NULL)));
}
