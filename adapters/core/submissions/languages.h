// Builds and starts a submission by the language of its file. The compiler runs in the sandbox too.
#pragma once

#include "adapters/core/submissions/program.h"

// Of the files that can be started; NULL ends the list.
extern const char *const LANGUAGE_EXTENSIONS[];

// A form's `command`.
bool language_command(Program *program, Error *error);
