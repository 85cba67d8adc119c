// MultiPV for a solver that proves only its best move.
#pragma once

#include "engines/core/search/search.h"

// Runs the solver, then again without the move that it chose, and so on for each line. The runs
// share one table, so the later ones reuse the earlier proofs. Only proved lines are reported.
void multipv_solve(Search *search, void (*solver)(Search *search));
