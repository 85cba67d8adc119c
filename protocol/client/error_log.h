// The end of what a process wrote to its standard error, kept to explain why it ended.
#pragma once

#include "protocol/base/base.h"

// Start from {0}.
typedef struct {
    char lines[2400];    // the last ones that fit, each with its '\n'
    char headline[400];  // the last line; or, for a stack trace, the exception and where it was
    char exception[260]; // the latest one, with all the lines of its message, until its frames end
    bool has_own_frame;  // the headline names a frame that is not the library's
    int frames;          // of the stack trace that is being written
} ErrorLog;

void error_log_add(ErrorLog *log, const char *line);
