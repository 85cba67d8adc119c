// Depth-first proof-number search (df-pn), on top of inferior cells and virtual connections.
#pragma once

#include "engines/core/mcts/hooks.h"

// Searches an unfinished game for at most `budget` new nodes. The table keeps the work, so another
// call goes on from there. A win always comes with a move.
void dfpn_solve(Worker *worker, const SolverMemory *table, const Position *position, int64_t budget,
                SolverResult *solved);
