// The outputs that every command has: standard output, and the log of `--log`.
#pragma once

#include "protocol/base/words.h"

typedef struct {
    Words *texts; // keeps the path
    const char *path;
    bool append;
} LogSettings;

// For a CALL_FLAG: takes FILE, or fastchess's `file=FILE` and the keys that may follow it.
bool log_flag(void *settings, const char *word, const char *origin, Error *error);
bool log_flag_takes(const char *word, size_t place);

// The log stays open until the program exits.
bool log_open(const LogSettings *settings, Error *error);

// Returns the exit status: `status`, or a failure, with a message, if some output was lost.
int output_finish(int status);
