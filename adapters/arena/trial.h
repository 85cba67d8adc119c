// The trial of each entrant before a tournament.
#pragma once

#include "adapters/arena/tournament.h"

// Starts each engine once. One that cannot start, or refuses its settings, is an error. One that
// never greets is barred, with a warning; with `lenient`, so is one that exits at once.
bool tournament_try_entrants(Tournament *tournament, bool lenient, Error *error);
