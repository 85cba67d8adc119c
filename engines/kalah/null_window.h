// Kalah's exact search. It has no depth and no evaluation: it answers one yes-or-no question about
// the stones in play, and so needs only one good move at each of the winner's turns.
#pragma once

#include "engines/core/search/search.h"
#include "engines/core/search/transposition.h"
#include "packed.h"

typedef struct {
    Worker worker;
    Table table;
    int holes;
    int64_t budget; // nodes
} Prover;

// Can the mover net at least `target` of the stones in play? The result is a bound on what the
// mover nets: a lower one if it reaches the target, and otherwise an upper one.
int prover_test(Prover *prover, Packed rows, int target);

// If so, the last result means nothing.
static inline bool prover_gave_up(const Prover *prover) {
    return prover->budget < 0 || prover->worker.stopped;
}
