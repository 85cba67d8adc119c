// The history heuristic: a move that has lately won at some ply is tried sooner there. It often
// wins again, and answering alike leads to positions that the table already holds.
#pragma once

#include "cgt/sum.h"

enum { HISTORY_PLIES = 32 }; // deeper plies share these rows

// For each move, a moving average of whether it was the winner, to add to its rating.
typedef struct {
    uint8_t bonus[HISTORY_PLIES][MOVE_SPACE + 1];
} History;

static inline int history_bonus(const History *history, int ply, const Sum *child) {
    return history->bonus[ply % HISTORY_PLIES][child->move];
}

static inline void history_update(History *history, int ply, const Sum *children, int count,
                                  int winner) {
    for (int i = 0; i < count; i++) {
        uint8_t *bonus = &history->bonus[ply % HISTORY_PLIES][children[i].move];
        *bonus = (uint8_t)((7 * *bonus + (i == winner ? UINT8_MAX : 0)) / 8);
    }
}
