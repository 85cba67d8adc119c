// Kalah's exact solver.
#pragma once

#include "engines/core/search/search.h"

// The solver needs a board that can be packed, and a game that is played to its last stone. It
// has no depth to limit.
bool solver_applies(const Search *search);

// Answers `go solve`, building endgame tables on the way as far as they are worth their time.
void solver_search(Search *search);
