// What the tuned alpha-beta knows about Labyrinth. Nearly all of it is in duel.c.
#pragma once

#include "duel.h"
#include "engines/core/game.h"

enum { TABLE_FROM_DEPTH = 2, LOOK_AHEAD_FROM_DEPTH = MAX_PLY };

// Moves towards the destination first.
static inline int hook_moves(const Position *position, RatedMove *moves) {
    Move legal[MAX_MOVES];
    int count = position_moves(position, legal), from = position->at[position->side];
    for (int i = 0; i < count; i++) {
        int to = legal[i] < DIRECTIONS * WALL ? target_of(position, from, legal[i]) : from;
        int gain = manhattan(from, position->goal) - manhattan(to, position->goal);
        moves[i] = (RatedMove){legal[i], 2048 * gain};
    }
    return count;
}

static inline Bounds hook_bounds(const Position *position, int ply) {
    return duel_bounds(position, ply);
}

static inline bool hook_repeats(const Position *position, int ply) {
    (void)position, (void)ply;
    return false;
}

static inline bool hook_extends(const Position *position, int depth) {
    (void)position, (void)depth;
    return false;
}

static inline int hook_reduction(int depth, int index) {
    (void)depth, (void)index;
    return 0;
}

static inline TableKey hook_key(const Position *position) {
    return (TableKey){.hash = duel_hash(position)};
}

static inline Move hook_move_to_table(const Position *position, TableKey key, Move move) {
    (void)position, (void)key;
    return move;
}

static inline Move hook_move_from_table(const Position *position, TableKey key, Move move) {
    (void)position, (void)key;
    return move;
}
