// The trial of each entrant before a tournament.
#pragma once

#include "adapters/core/arena/tournament.h"

// Starts each engine once. One that cannot start, or refuses its settings, is an error. One that
// never greets is barred, with a warning.
//
// With `submissions`, each is built, loaded, and plays the first moves of a game from each side
// against a random player. One that gets through neither is barred. Of the tournament, that needs
// only the entrants and their number, the referee, the rules and the concurrency.
bool tournament_try_entrants(Tournament *tournament, bool submissions, Error *error);
