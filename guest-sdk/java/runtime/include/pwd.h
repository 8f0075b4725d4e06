// TeaVM's file.c asks for the user's home folder, which WASI does not have.
#pragma once

struct passwd {
    const char *pw_dir;
};

#define getpwuid(user) (&(struct passwd){"/"})
#define chmod(path, mode) (-1)
