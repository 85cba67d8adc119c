// How Clobber's prover is put to work.
#pragma once

#include "engines/core/mcts/hooks.h"

// Proves the result on all threads, and builds larger tables as the work shows a need for them.
void solve_search(Search *search);

// The tree search; and if that proves a loss, the move that is hardest to answer.
void play_search(Search *search);

// For the tree search.
void solve_leaf(Worker *worker, const SolverMemory *table, const Position *position,
                LeafStats stats, SolverResult *solved);
