// What a playout tells the tree search: which moves each side played, in no order.
#pragma once

#include "engines/core/game.h"

typedef struct {
    uint32_t by[2][(MOVE_SPACE + 31) / 32];
} Played;

static inline void played_add(Played *played, int side, Move move) {
    played->by[side][move / 32] |= 1U << move % 32;
}

static inline bool played_has(const Played *played, int side, Move move) {
    return played->by[side][move / 32] >> move % 32 & 1;
}

// How a game wants its tree searched.
typedef struct {
    float exploration;     // the bonus for a move seldom tried
    float rave_bias;       // a move's all-moves-as-first record counts for at most 1 / bias visits
    uint32_t expand_after; // visits before a leaf gets children
    uint32_t prior_visits; // how many playouts a prior is worth
    uint32_t proof_effort; // nodes of exact search that each visit earns an endgame
} TreeTuning;

// playout.c plays an unfinished game to its end, more or less at random, and returns the winner.
int playout(const Position *position, Random *random, Played *played);
