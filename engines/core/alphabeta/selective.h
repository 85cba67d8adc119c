// Selective search: with a net to judge them, poor moves are searched less deeply, and settled
// positions not at all. That buys depth where it matters. The game's search_hooks.h has the
// numbers, which were tuned by SPSA.
//
// None of this can make a proof false. What is pruned gets an estimate and never a win or a loss,
// and a side is not taken to be lost until all its moves have been searched.
#pragma once

#include "engines/core/alphabeta/hooks.h"

// Reductions are worked out in 64ths of a ply.
enum { PLY = 64 };

// How far a search of this depth may well move a position's estimate.
static inline int futility_margin(int depth) {
    return FUTILITY_MARGIN + FUTILITY_PER_PLY * depth;
}

// Late move reductions (LMR): the plies to save on a move that is not the first. They grow with its
// place in the order, and with its `shortfall` from the best rating, in which LOGIT_RATING stands
// for a move that the policy finds e times less likely. A node on the principal variation is
// treated more gently.
static inline int policy_reduction(int depth, int index, int shortfall, bool is_pv) {
    int log_index = bit_length((uint64_t)(index + 1) * (index + 1)) - 1; // twice the base-2 log
    int log_depth = bit_length((uint64_t)depth * depth) - 1;
    int parts = REDUCTION_PER_LOGIT * (shortfall / PLY) / (LOGIT_RATING / PLY) +
                (REDUCTION_PER_INDEX + log_depth) * log_index - REDUCTION_RELIEF -
                is_pv * PV_RELIEF;
    return max(parts, 0) / PLY;
}
