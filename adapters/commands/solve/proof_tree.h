// The proof tree is the part of the graph that the values depend on: one move for each lower bound,
// and every move for each upper bound.
#pragma once

#include "adapters/commands/solve/helper_engine.h"

// Sets `needed` in those nodes. Fails if the proof does not hold together, or is not finished.
// Unless every first move needs its value, it is enough to know the winner: the exact margin may be
// far out of reach.
bool proof_tree_mark(Proof *proof, Error *error);

// Checks the moves of the marked tree against the rules, and counts its splits.
bool proof_tree_check(const Proof *proof, HelperEngine *helper, size_t *splits, Error *error);

// Whether the needed lower bound rests on the best edge, and the upper one on all the edges.
static inline bool rests_on_best_move(const ProofNode *node) {
    return node->needed.lower > node->own.lower;
}

static inline bool rests_on_all_moves(const ProofNode *node) {
    return node->needed.upper < node->own.upper;
}

// The needed bounds that rest on the node's own jobs.
static inline Range needed_of_jobs(const ProofNode *node) {
    return (Range){rests_on_best_move(node) ? -WIN : node->needed.lower,
                   rests_on_all_moves(node) ? WIN : node->needed.upper};
}
