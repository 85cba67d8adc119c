// What the tree search and the endgame search know about Hex.
#pragma once

#include "bridge.h"
#include "engines/core/playout.h"

static const TreeTuning TREE_TUNING = {.exploration = 0,
                                       .rave_bias = 0.001F,
                                       .expand_after = 8,
                                       .prior_visits = 32,
                                       .proof_effort = 4};

enum { ENDGAME_CELLS = 14 };

// Saving a bridge or cutting one comes first, then contact with both colours, then the centre.
static inline int rate_cell(const Position *position, int cell) {
    unsigned own = cells_ring(&position->stones[position->side], cell);
    unsigned other = cells_ring(&position->stones[!position->side], cell);
    return 20 * (ring_between(own, other) != 0) + 15 * (ring_between(other, own) != 0) +
           4 * (own && other) + 2 * min(steps_to_edge(position->size, cell), 3);
}

static inline int hint_moves(const Position *position, RatedMove *moves) {
    Move legal[MAX_MOVES];
    int count = position_moves(position, legal);
    for (int i = 0; i < count; i++)
        moves[i] = (RatedMove){legal[i], legal[i] == SWAP ? 40 : rate_cell(position, legal[i])};
    return count;
}

static inline float hint_prior(const Position *position, RatedMove move) {
    (void)position;
    return 0.45F + (float)move.rating / 100;
}

static inline bool hint_is_endgame(const Position *position) {
    return position->size * position->size - position->count <= ENDGAME_CELLS;
}

static inline uint64_t hint_hash(const Position *position) {
    return position_key(position);
}
