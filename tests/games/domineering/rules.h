// Domineering. The players take turns to put a domino on two empty cells: Vertical's stand, and
// Horizontal's lie. Whoever has no room for one loses.
#pragma once

#include "engines/core/types.h"

enum { VERTICAL, HORIZONTAL };

// Cell `8 * row + col` counts from the top left. A move is the domino's top or left cell.
enum { MAX_SIZE = 8, MOVE_SPACE = MAX_SIZE * MAX_SIZE, MAX_MOVES = MOVE_SPACE };

typedef struct {
    uint64_t empty; // one bit for each cell
    int rows, cols, side;
} Position;

typedef struct {
    int rows, cols;
} Rules;

extern Rules rules;

static inline uint64_t cell_bit(int row, int col) {
    return 1ULL << (MAX_SIZE * row + col);
}

// The cells where `side` could start a domino.
static inline uint64_t places(const Position *position, int side) {
    const uint64_t last_column = 0x8080808080808080;
    uint64_t empty = position->empty;
    return side == VERTICAL ? empty & empty >> MAX_SIZE : empty & empty >> 1 & ~last_column;
}

static inline int position_side(const Position *position) {
    return position->side;
}

static inline Result position_result(const Position *position) {
    return places(position, position->side) ? RESULT_NONE : win_for(!position->side);
}

static inline int position_moves(const Position *position, Move *moves) {
    int count = 0;
    FOR_EACH_BIT (cell, places(position, position->side))
        moves[count++] = (Move)cell;
    return count;
}

static inline void position_play(Position *child, const Position *parent, Move move) {
    int other_cell = move + (parent->side == VERTICAL ? MAX_SIZE : 1);
    *child = *parent;
    child->empty ^= 1ULL << move | 1ULL << other_cell;
    child->side = !parent->side;
}

static inline uint64_t position_key(const Position *position) {
    return scramble(scramble(position->empty) + (uint64_t)position->side);
}

// Each pair of moves fills four cells.
static inline int position_turns_left(const Position *position) {
    return count_bits(position->empty) / 4;
}
