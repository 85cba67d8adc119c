// The vocabulary that games and searches share: moves and scores.
#pragma once

#include <stdlib.h>

#include "engines/core/bits.h"
#include "protocol/message.h"

// Each game packs its moves as it likes, below its own MOVE_SPACE.
typedef uint16_t Move;
enum { NO_MOVE = 0xFFFF };

typedef struct {
    char text[10];
} MoveText;

// A move and how promising it looks before any search.
typedef struct {
    Move move;
    int rating;
} RatedMove;

// Scores are from the mover's side. A win `n` plies from the root scores SCORE_WIN - n.
enum { MAX_PLY = 240, SCORE_WIN = 1000000, SCORE_DECISIVE = 990000, SCORE_INFINITE = 1000001 };

static inline int win_in(int plies) {
    return SCORE_WIN - plies;
}

static inline int loss_in(int plies) {
    return plies - SCORE_WIN;
}

static inline bool is_decisive(int score) {
    return abs(score) >= SCORE_DECISIVE;
}

static inline int plies_to_end(int score) {
    return SCORE_WIN - abs(score);
}

// A win or loss that is `plies` further away. Any other score is unchanged.
static inline int score_delayed(int score, int plies) {
    return !is_decisive(score) ? score : score > 0 ? score - plies : score + plies;
}

// What is certain about a position's score.
typedef struct {
    int lower, upper;
} Bounds;

#define UNBOUNDED ((Bounds){-SCORE_INFINITE, SCORE_INFINITE})

// A position's key in the transposition table. Equivalent positions share one.
typedef struct {
    uint64_t hash; // chooses the bucket
    // Optional: an unrelated hash. With it, a probe matches another position with a chance of 4 in
    // 2^64, however large the table is. Without, that chance grows with the number of entries.
    uint64_t check;
    int symmetry; // which mirror image of the position was hashed
    int banked;   // points already won, which the hash leaves out and a stored score excludes
} TTKey;

// Brings the best-rated of the remaining moves to `first`. A cut-off usually comes early, so this
// is cheaper than sorting them all.
static inline Move pick_best(RatedMove *moves, int first, int count) {
    int best = first, top = moves[first].rating;
    for (int i = first + 1; i < count; i++) {
        best = moves[i].rating > top ? i : best;
        top = max(top, moves[i].rating);
    }
    RatedMove picked = moves[best];
    moves[best] = moves[first];
    moves[first] = picked;
    return picked.move;
}
