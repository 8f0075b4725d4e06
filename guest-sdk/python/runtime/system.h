// The machine that CPython sees. It stands in for WASI preview 1 below the C library, so Python's
// own `open` and `import` work unchanged.
#ifndef SUTDA_HOST_PYTHON_SYSTEM_H
#define SUTDA_HOST_PYTHON_SYSTEM_H

#include "archive.h"
#include "script.h"

// Defines what the C library would import under this name.
#define WASI(name) int32_t __imported_wasi_snapshot_preview1_##name

// filesystem.c

void mount_library(void);
void mount_project(const archive *files);

// system.c

// Until this is called the clocks read 0, chance is fixed, and there is no host to ask.
void leave_snapshot(void);

#endif
