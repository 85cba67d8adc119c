// `plywood check` for a submission: the trial that it gets before a class's tournament.
#pragma once

#include "adapters/core/arena/roster.h"

// Whether the path is something to hand in, rather than an engine to run. `game` may be NULL.
bool is_handed_in(const char *path, const char *game);

// Builds the roster, which names one player, tries it and prints the verdict. Returns false on an
// error, which is no verdict.
bool verdict_give(Roster *roster, const char *game, const char *referee, const Pairs *options,
                  const Pairs *rules, bool *passed, Error *error);
