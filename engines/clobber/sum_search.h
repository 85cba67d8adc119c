// The exact search of a sum: one winning move is enough, and a loss needs every move refuted.
#pragma once

#include "cgt/sum.h"
#include "engines/core/mcts/hooks.h"
#include "ordering/history.h"

typedef struct {
    Worker *worker;
    const SolverMemory *table; // it keeps what was proved, so a second attempt goes on from there
    int64_t budget;            // nodes left
    int ply;
    History history;
} SumSearch;

// UNDECIDED if the budget ran out, or the search was stopped.
Verdict sum_solve(SumSearch *state, const Sum *sum);

// The same for a position and a list of its moves, which are tried in order of promise. A move that
// wins ends up first; otherwise those that were refuted are dropped from the list.
Verdict sum_solve_moves(SumSearch *state, const Position *position, Move *moves, int *count);
