// Depth-first proof-number search, on top of inferior cells and virtual connections.
#pragma once

#include "engines/core/mcts/hooks.h"

// Works on an unfinished game for at most `budget` new positions, and goes on from there if it is
// called again. A win always comes with a move.
void prove(Worker *worker, const SolverMemory *table, const Position *position, int64_t budget,
           SolverResult *solved);
