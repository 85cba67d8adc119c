// Windows gives a program one line of text, from which that takes its arguments.
#pragma once

#include "protocol/base/base.h"

// The line that runs `argv` in `dir`, which may be NULL. It starts with the program's whole path.
// The caller frees it. On failure this returns NULL, and the error is the bare cause.
char *command_line(char **argv, const char *dir, Error *error);
