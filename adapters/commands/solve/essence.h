// The part of a finished proof that its values rest on: one move wherever the mover is said to get
// at least so much, and every move wherever the mover is said to get at most so much.
#pragma once

#include "adapters/commands/solve/proof.h"

// Sets `needed` in those nodes. Fails if the proof does not hold together, or is not finished.
// Unless every first move needs its value, it is enough to know the winner: the exact margin may be
// far out of reach.
bool essence_mark(Proof *proof, bool all_moves, Error *error);

// Whether the needed lower bound rests on the best edge, and the upper one on all the edges.
static inline bool rests_on_best_move(const Node *node) {
    return node->needed.lower > node->own.lower;
}

static inline bool rests_on_all_moves(const Node *node) {
    return node->needed.upper < node->own.upper;
}

// The needed bounds that rest on the node's own jobs.
static inline Range needed_of_jobs(const Node *node) {
    return (Range){rests_on_best_move(node) ? -WIN : node->needed.lower,
                   rests_on_all_moves(node) ? WIN : node->needed.upper};
}
