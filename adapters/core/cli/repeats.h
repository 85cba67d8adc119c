// Notices a setting that is given twice with different values, so that none is dropped in silence.
// `given` holds the settings so far, and each function adds to it.
#pragma once

#include "protocol/base/pairs.h"

// The last value counts. `origin` is "file:line: ", or "".
void warn_if_repeated(Pairs *given, const char *name, const char *value, const char *origin);

// The same for a key of a group, unless it is one that adds up, such as a player's `arg`.
void warn_if_key_repeated(Pairs *given, const char *group, const char *key, const char *value,
                          const char *origin);

// `--level` is another spelling of the option Level. The command line wins over a file, and
// otherwise the flag does, with a warning.
void set_level_option(Pairs *options, int64_t level, const Pairs *given);

// For the name of a file, a program or a player, since one of the two would be left out.
bool refuse_if_repeated(Pairs *given, const char *name, const char *value, Error *error);
