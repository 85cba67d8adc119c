// Clobber, on one bit per cell: bit `row * cols + col`, with a1 as bit 0.
#pragma once

#include "engines/core/types.h"

enum { MAX_CELLS = 128, MAX_COLS = 26, WHITE = 0, BLACK = 1 };

// A move is `4 * cell + direction`.
enum { NORTH, EAST, SOUTH, WEST, DIRECTIONS };
enum { MOVE_SPACE = DIRECTIONS * MAX_CELLS, MAX_MOVES = 2 * MAX_CELLS };

typedef uint128_t Cells;

typedef struct {
    Cells stones[2];
    Cells has_east; // the cells outside the last column
    uint8_t rows, cols, side;
    bool is_transposed; // its fen has more than MAX_COLS columns, which are rows here
} Position;

typedef struct {
    int rows, cols, variant;
} Rules;

extern Rules rules;

// An empty board, if that size is allowed.
bool position_clear(Position *position, int rows, int cols, Error *error);

// The cells from which a step in this direction lands on one of `targets`.
static inline Cells step_onto(const Position *position, Cells targets, int direction) {
    int cols = position->cols & 31; // tells the compiler that the shift is a short one
    switch (direction) {
    case NORTH:
        return targets >> cols;
    case EAST:
        return targets >> 1 & position->has_east;
    case SOUTH:
        return targets << cols;
    default:
        return (targets & position->has_east) << 1;
    }
}

// May include cells above the board, so use it only to mask stones.
static inline Cells next_to(const Position *position, Cells cells) {
    return step_onto(position, cells, NORTH) | step_onto(position, cells, EAST) |
           step_onto(position, cells, SOUTH) | step_onto(position, cells, WEST);
}

// The stones of `side` that can move.
static inline Cells movers(const Position *position, int side) {
    return position->stones[side] & next_to(position, position->stones[!side]);
}

// Both sides have one move for each pair of enemy neighbours, counted at its lower or left cell.
static inline int count_moves(const Position *position) {
    Cells white = position->stones[WHITE], black = position->stones[BLACK];
    Cells upward =
        (white & step_onto(position, black, NORTH)) | (black & step_onto(position, white, NORTH));
    Cells across =
        (white & step_onto(position, black, EAST)) | (black & step_onto(position, white, EAST));
    return count_wide(upward) + count_wide(across);
}

static inline int move_target(const Position *position, Move move) {
    int direction = move % DIRECTIONS, distance = direction & 1 ? 1 : position->cols;
    return move / DIRECTIONS + (direction & 2 ? -distance : distance);
}

static inline int position_side(const Position *position) {
    return position->side;
}

static inline Result position_result(const Position *position) {
    return movers(position, WHITE) ? RESULT_NONE : win_for(!position->side);
}

static inline int position_moves(const Position *position, Move *moves) {
    int count = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Cells from = position->stones[position->side] &
                     step_onto(position, position->stones[!position->side], direction);
        for (; from; from &= from - 1)
            moves[count++] = (Move)(DIRECTIONS * lowest_wide(from) + direction);
    }
    return count;
}

static inline void position_play(Position *child, const Position *parent, Move move) {
    Cells from = wide_bit(move / DIRECTIONS), to = wide_bit(move_target(parent, move));
    int side = parent->side;
    *child = *parent;
    child->stones[side] ^= from | to;
    child->stones[!side] ^= to;
    child->side = !side;
}

static inline uint64_t stones_hash(Cells own, Cells other, int cols) {
    return hash_pair(hash_pair((uint64_t)own, (uint64_t)other, 0) + (uint64_t)cols,
                     hash_pair((uint64_t)(own >> 64), (uint64_t)(other >> 64), 1), 2);
}

static inline uint64_t position_key(const Position *position) {
    return stones_hash(position->stones[WHITE], position->stones[BLACK], position->cols) +
           position->side;
}

// A game uses up about two thirds of the stones.
static inline int position_turns_left(const Position *position) {
    return 1 + count_wide(movers(position, WHITE) | movers(position, BLACK)) / 4;
}
