// Kalah's exact solver.
#pragma once

#include "engines/core/search/search.h"

// It needs a packed board, and the margin of a game that is played to its last stone.
bool solver_applies(const Position *position);

// Answers `go solve`, building endgame tables on the way as far as they are worth their time.
void solver_search(Search *search);
