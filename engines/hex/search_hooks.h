// What MCTS knows about Hex: the net evaluates, and df-pn solves leaves.
#pragma once

#include "nn/net.h"
#include "solve/dfpn.h"
#include "solve/graph.h"

static const MctsTuning MCTS_TUNING = {.exploration = 0.9F,
                                       .fpu_reduction = 0.3F,
                                       .temperature = 1.65F,
                                       .solve_at = 64,
                                       .verify_every = 32,
                                       .nodes_at_depth = 2,
                                       .lambda = 0.9F};

// The net knows nothing of the swap. With it, White has the better of the two sides, and Black's
// first stone should be a fair one instead of a strong one.
static inline void hook_evaluate(const Position *position, PolicyValue *evaluation) {
    net_evaluate(MAIN_NET, position, evaluation);
    if (may_swap(position)) {
        float swap = 1 - evaluation->chance;
        for (int i = 0; i < evaluation->count; i++)
            evaluation->priors[i] /= 2;
        evaluation->moves[evaluation->count] = SWAP;
        evaluation->priors[evaluation->count++] = 0.5F;
        evaluation->chance = swap > evaluation->chance ? swap : evaluation->chance;
    } else if (awaits_swap(position)) {
        for (int i = 0; i < evaluation->count; i++)
            evaluation->priors[i] = 1 / (float)evaluation->count;
    }
}

// The solver gets a larger budget where the game looks decided or is nearly over, since only there
// is a proof within reach. A refutation of the move to be played is worth most.
static inline int64_t solver_budget(int empty, bool looks_decided, LeafStats stats) {
    if (stats.is_choice)
        return empty <= 90 ? 16 : looks_decided ? 4 : 0;
    int eagerness = (stats.is_root ? 4 : 1) * (looks_decided ? 4 : 1) *
                    (empty < 50   ? 16
                     : empty < 85 ? 4
                                  : 1);
    return 1 + (int64_t)stats.visits * eagerness / 1024;
}

static inline void hook_solve_leaf(Worker *worker, const SolverMemory *table,
                                   const Position *position, LeafStats stats,
                                   SolverResult *solved) {
    bool looks_decided = stats.chance < 0.15F || stats.chance > 0.85F;
    int empty = position->size * position->size - position->count;
    int64_t budget = solver_budget(empty, looks_decided, stats);
    if (budget > 0 && !awaits_swap(position) && (looks_decided || empty <= GRAPH_CELLS))
        dfpn_solve(worker, table, position, budget, solved);
}

static inline int hook_most_plies(const Position *position) {
    return position->size * position->size - position->count + awaits_swap(position);
}
