// What the tree search knows about Hex.
#pragma once

#include "graph.h"
#include "net.h"
#include "prover.h"

static const TreeTuning TREE_TUNING = {
    .exploration = 0.55F, .pessimism = 0.12F, .study_at = 64, .nodes_at_depth = 2};

// The net knows nothing of the swap. With it, White has the better of the two sides, and Black's
// first stone should be a fair one instead of a strong one.
static inline void hint_judge(const Position *position, Judgement *judgement) {
    net_judge(position, judgement);
    if (may_swap(position)) {
        float swap = 1 - judgement->chance;
        for (int i = 0; i < judgement->count; i++)
            judgement->priors[i] /= 2;
        judgement->moves[judgement->count] = SWAP;
        judgement->priors[judgement->count++] = 0.5F;
        judgement->chance = swap > judgement->chance ? swap : judgement->chance;
    } else if (awaits_swap(position)) {
        for (int i = 0; i < judgement->count; i++)
            judgement->priors[i] = 1 / (float)judgement->count;
    }
}

// A node of the prover costs a few visits. It earns more of them where the game looks decided or is
// nearly over, since only there is a proof in reach.
static inline void hint_study(Worker *worker, const Span *table, const Position *position,
                              Interest interest, Finding *finding) {
    bool looks_decided = interest.chance < 0.15F || interest.chance > 0.85F;
    int empty = position->size * position->size - position->count;
    int eagerness = (interest.is_root ? 4 : 1) * (looks_decided ? 4 : 1) *
                    (empty < 50   ? 16
                     : empty < 85 ? 4
                                  : 1);
    if (!awaits_swap(position) && (looks_decided || empty <= GRAPH_CELLS))
        prove(worker, table, position, 1 + (int64_t)interest.visits * eagerness / 1024, finding);
}
