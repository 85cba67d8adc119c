// The null-window search below MTD(f). It has no depth limit and no evaluation. It answers one
// yes-or-no question about the stones in play, so it needs only one good move at each of the
// winner's turns.
#pragma once

#include "engines/core/search/search.h"
#include "engines/core/search/transposition.h"
#include "packed.h"

typedef struct {
    Worker worker;
    TranspositionTable tt;
    int holes;
    int64_t budget; // nodes
} NullWindow;

// Can the mover net at least `target` of the stones in play? The result is a bound on what the
// mover nets: a lower one if it reaches the target, and otherwise an upper one.
int null_window_search(NullWindow *state, Packed rows, int target);

// Whether the budget or the time has run out. If so, the last result means nothing.
static inline bool null_window_gave_up(const NullWindow *state) {
    return state->budget < 0 || state->worker.stopped;
}
