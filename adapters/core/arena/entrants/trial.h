// The trial of each entrant before a tournament.
#pragma once

#include "adapters/core/arena/tournament.h"

typedef enum {
    // Starts each once. One that cannot start, or refuses its settings, is an error. One that never
    // greets is barred, with a warning.
    TRIAL_OF_ENGINES,
    // Builds each submission, which then plays first against a random player, and second against
    // our engine. The first fault is left in its `fault`, and it is barred if it fails early in
    // both
    // games. A slow one plays only their first moves.
    TRIAL_OF_CLASS,
    TRIAL_OF_ONE // the same, with whole games however slow it is
} TrialKind;

// Of the tournament, this needs only the entrants and their number, the game, the referee, the
// rules and the concurrency.
bool tournament_try_entrants(Tournament *tournament, TrialKind kind, Error *error);
