// What is true of a small position, by plain search with none of the engine's knowledge.
#pragma once

#include "engines/core/game.h"

typedef enum { NO, YES, TOO_HARD } Truth;

// Whether `side` can force a win in at most so many plies.
Truth wins_within(const Position *position, int side, int plies);

#ifdef SCORED_BY_MARGIN
// The final margin of `side`, with perfect play.
int exact_margin(const Position *position, int side);
#endif

// Call it when the rules change.
void brute_force_forget(void);
