// The command that repeats a case, for a person to paste into a shell.
#pragma once

#include "protocol/base/words.h"

// `plywood grade` with these arguments, less the flags that choose a class, a test or an output.
const char *repeat_command(Words arguments, Words *texts);

// Quotes a word if a shell would read anything into it. `texts` keeps the result.
const char *repeat_quote(const char *word, Words *texts);
