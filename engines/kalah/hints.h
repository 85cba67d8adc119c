// What the tuned alpha-beta knows about Kalah.
#pragma once

#include "engines/core/game.h"

enum { TABLE_FROM_DEPTH = 3, EXTRA_TURN_RATING = 1 << 20, CAPTURE_RATING = 1 << 14 };

// Extra turns first, nearest the store so that they do not spoil each other; then captures.
static inline int rate_sowing(const Position *position, int hole) {
    int side = position->side, holes = position->holes, lap = 2 * holes + 1;
    int stones = position->rows[side][hole], last = hole + stones;
    if (last == holes || last == holes + lap)
        return EXTRA_TURN_RATING + hole * CAPTURE_RATING;
    bool wraps = last >= lap;
    last -= wraps ? lap : 0;
    if (stones <= lap && last < holes && (last == hole || position->rows[side][last] == 0))
        return (position->rows[!side][holes - 1 - last] + wraps) * CAPTURE_RATING + hole;
    return hole;
}

static inline int hint_moves(const Position *position, RatedMove *moves) {
    int count = 0;
    for (int hole = 0; hole < position->holes; hole++)
        if (position->rows[position->side][hole] > 0)
            moves[count++] = (RatedMove){(Move)hole, rate_sowing(position, hole)};
    if (may_swap(position))
        moves[count++] = (RatedMove){SWAP, 0};
    return count;
}

// At best the mover gets every stone that is left, and at worst none.
static inline Bounds hint_bounds(const Position *position, int ply) {
    (void)ply;
    int margin = position_margin(position), left = stones_in_play(position);
    return position->pie ? UNBOUNDED : (Bounds){POINT * (margin - left), POINT * (margin + left)};
}

static inline bool hint_repeats(const Position *position, int ply) {
    (void)position, (void)ply;
    return false;
}

// The stores matter only while they can end the game or change hands.
static inline TableKey hint_key(const Position *position) {
    if (rules.majority || position->pie)
        return (TableKey){.hash = position_key(position)};
    return (TableKey){.hash = rows_hash(position), .banked = POINT * position_margin(position)};
}

static inline Move hint_move_to_table(const Position *position, TableKey key, Move move) {
    (void)position, (void)key;
    return move;
}

static inline Move hint_move_from_table(const Position *position, TableKey key, Move move) {
    (void)position, (void)key;
    return move;
}
