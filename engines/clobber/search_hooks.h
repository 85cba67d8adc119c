// What MCTS knows about Clobber.
#pragma once

#include "cgt/sum.h"

static const MctsTuning MCTS_TUNING = {.exploration = 0.4F,
                                       .fpu_reduction = 0.1F,
                                       .temperature = 1,
                                       .solve_at = 16,
                                       .nodes_at_depth = 8,
                                       .lambda = 0.7F};

// policy_value.c
void hook_evaluate(const Position *position, PolicyValue *evaluation);
int learned_score(const Position *position); // the value, as a score for the mover

// solver.c: tries a proof if the leaf has enough visits to pay for one.
void hook_solve_leaf(Worker *worker, const SolverMemory *table, const Position *position,
                     LeafStats stats, SolverResult *solved);

// Every move takes a stone, and the last leaves at least one.
static inline int hook_most_plies(const Position *position) {
    return count_wide(all_stones(position)) - 1;
}
