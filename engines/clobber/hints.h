// What the tree search and the endgame search know about Clobber.
#pragma once

#include "engines/core/playout.h"

static const TreeTuning TREE_TUNING = {.exploration = 0.02F,
                                       .rave_bias = 0.002F,
                                       .expand_after = 4,
                                       .prior_visits = 400,
                                       .proof_effort = 16};

enum { ENDGAME_MOVES = 34 };

static inline int count_moves(const Position *position) {
    Cells white = position->stones[WHITE], black = position->stones[BLACK];
    // A pair of neighbours is counted at its lower or left cell.
    Cells upward =
        (white & step_onto(position, black, NORTH)) | (black & step_onto(position, white, NORTH));
    Cells across =
        (white & step_onto(position, black, EAST)) | (black & step_onto(position, white, EAST));
    return count_cells(upward) + count_cells(across);
}

// A move is rated by what it does to the evaluation. Among equals, one that leaves few replies
// needs the smallest proof.
static inline int hint_moves(const Position *position, RatedMove *moves) {
    Move legal[MAX_MOVES];
    int count = position_moves(position, legal), before = evaluate(position, &HEURISTICS[0]);
    for (int i = 0; i < count; i++) {
        Position child;
        position_play(&child, position, legal[i]);
        int gain = -evaluate(&child, &HEURISTICS[0]) - before;
        moves[i] = (RatedMove){legal[i], gain + 40 * (count - count_moves(&child))};
    }
    return count;
}

// Near even, a winning chance grows by 1% for every 7 points of evaluation.
static inline float hint_prior(const Position *position, RatedMove move) {
    Position child;
    position_play(&child, position, move.move);
    int gain = -evaluate(&child, &HEURISTICS[0]) - evaluate(position, &HEURISTICS[0]);
    return 0.5F + (float)clamp(gain, -250, 250) / 700;
}

static inline bool hint_is_endgame(const Position *position) {
    return count_moves(position) <= ENDGAME_MOVES;
}

// A group of one colour can never move or be taken, so it is left out.
static inline uint64_t hint_hash(const Position *position) {
    Cells all = position->stones[WHITE] | position->stones[BLACK];
    Cells live = movers(position, WHITE), before;
    do {
        before = live;
        live |= next_to(position, live) & all;
    } while (live != before);
    return stones_hash(position->stones[position->side] & live,
                       position->stones[!position->side] & live, position->cols);
}
