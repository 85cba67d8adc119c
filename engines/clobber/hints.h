// What the tree search knows about Clobber.
#pragma once

#include "judge.h"
#include "solver.h"

static const TreeTuning TREE_TUNING = {
    .exploration = 0.4F, .pessimism = 0.1F, .study_at = 16, .nodes_at_depth = 8};

static inline void hint_judge(const Position *position, Judgement *judgement) {
    judge_position(position, judgement);
}

static inline void hint_study(Worker *worker, const Span *table, const Position *position,
                              Interest interest, Finding *finding) {
    study_position(worker, table, position, interest, finding);
}
