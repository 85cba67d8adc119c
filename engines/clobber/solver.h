// Clobber's solver: the search of sums, for `go solve` and for the leaves of MCTS.
#pragma once

#include "engines/core/mcts/hooks.h"

// Proves the result on all threads, and builds larger tables as the work shows a need for them.
void solver_search(Search *search);

// The hook of MCTS: tries a proof if the leaf has enough visits to pay for one.
void solve_leaf(Worker *worker, const SolverMemory *table, const Position *position,
                LeafStats stats, SolverResult *solved);
