// A project's other files: its modules, its CommonJS scripts and its data.
#include <stdio.h>
#include <string.h>

#include "archive.h"
#include "runtime.h"

enum { LONGEST_NAME = 1024 };

static const archive no_files;
static const archive *files = &no_files;
static bool is_ignoring_imports;

void ignore_imports(void) { is_ignoring_imports = true; }

void fetch_files(void) {
    abi_list bytes;
    source_files(&bytes);
    files = bytes.start;
}

static const archive_entry *find(const char *kind, const char *name) {
    char path[LONGEST_NAME];
    size_t length = (size_t)snprintf(path, sizeof path, "%s%s", kind, name);
    return length < sizeof path ? archive_find(files, path, length) : NULL;
}

static const uint8_t *bytes_of(const archive_entry *entry) {
    return (const uint8_t *)archive_at(files, entry->data);
}

static JSValue read_bytecode(const archive_entry *entry) {
    return JS_ReadObject(context, bytes_of(entry), entry->data_length, JS_READ_OBJ_BYTECODE);
}

static int export_nothing(JSContext *ctx, JSModuleDef *module) { return 0; }

// The host has already replaced each specifier with its file's name.
static char *module_name(JSContext *ctx, const char *importer, const char *name, void *opaque) {
    return js_strdup(ctx, is_ignoring_imports ? "<ignored>" : name);
}

static JSModuleDef *load_module(JSContext *ctx, const char *name, void *opaque) {
    if (is_ignoring_imports) return JS_NewCModule(ctx, name, export_nothing);
    const archive_entry *entry = find("module", name);
    JSValue module = entry ? read_bytecode(entry)
                           : JS_ThrowReferenceError(
                                 ctx, "cannot import \"%s\": it is none of the bot's files", name);
    if (JS_IsException(module)) return NULL;
    // The context keeps it.
    JS_FreeValue(ctx, module);
    return JS_VALUE_GET_PTR(module);
}

// A CommonJS script as a function, or a module's exports.
NATIVE(js_load) {
    const char *name = JS_ToCString(ctx, argv[0]);
    if (!name) return JS_EXCEPTION;
    const archive_entry *script = find("script", name);
    JSValue loaded = script ? JS_EvalFunction(ctx, read_bytecode(script)) : evaluated_module(name);
    JS_FreeCString(ctx, name);
    return loaded;
}

// An entry of the archive, as text if there is a second argument, or else undefined.
NATIVE(js_archived) {
    size_t length = 0;
    const char *name = JS_ToCStringLen(ctx, &length, argv[0]);
    if (!name) return JS_EXCEPTION;
    const archive_entry *entry = archive_find(files, name, length);
    JS_FreeCString(ctx, name);
    if (!entry) return JS_UNDEFINED;
    if (argc == 1) return JS_NewUint8ArrayCopy(ctx, bytes_of(entry), entry->data_length);
    return JS_NewStringLen(ctx, (const char *)bytes_of(entry), entry->data_length);
}

void prepare_modules(void) {
    JS_SetModuleLoaderFunc(JS_GetRuntime(context), module_name, load_module, NULL);
    add_native("load", js_load);
    add_native("archived", js_archived);
}
