// What the tuned alpha-beta knows about Labyrinth.
#pragma once

#include "engines/core/game.h"

enum { TABLE_FROM_DEPTH = 2 };

// Moves towards the destination first.
static inline int hint_moves(const Position *position, RatedMove *moves) {
    Move legal[MAX_MOVES];
    int count = position_moves(position, legal), from = position->at[position->side];
    for (int i = 0; i < count; i++) {
        int to = legal[i] < DIRECTIONS * WALL ? target_of(position, from, legal[i]) : from;
        int gain = manhattan(from, position->goal) - manhattan(to, position->goal);
        moves[i] = (RatedMove){legal[i], 8192 * gain};
    }
    return count;
}

static inline Bounds hint_bounds(const Position *position, int ply) {
    int from = position->at[position->side], goal = position->goal;
    bool in_line = row_of(from) == row_of(goal) || col_of(from) == col_of(goal);
    if (in_line && manhattan(from, goal) <= 2 && is_open(position, goal))
        return (Bounds){win_in(ply + 1), win_in(ply + 1)};
    return (Bounds){loss_in(ply + 2), win_in(ply + 1)};
}

static inline bool hint_repeats(const Position *position, int ply) {
    (void)position, (void)ply;
    return false;
}

static inline int hint_reduction(int depth, int index) {
    (void)depth, (void)index;
    return 0;
}

static inline TableKey hint_key(const Position *position) {
    return (TableKey){.hash = position_key(position)};
}

static inline Move hint_move_to_table(const Position *position, TableKey key, Move move) {
    (void)position, (void)key;
    return move;
}

static inline Move hint_move_from_table(const Position *position, TableKey key, Move move) {
    (void)position, (void)key;
    return move;
}
