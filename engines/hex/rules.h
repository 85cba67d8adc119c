// Hex, and the course's one-player version of it, in which one side lays the lightest path.
#pragma once

#include "cells.h"

// Black joins top and bottom. The swap is a corner of the border, where no stone can go.
enum { BLACK = 0, WHITE = 1, SWAP = 0 };
enum { MOVE_SPACE = ROWS * ROW_STRIDE, MAX_CELLS = MAX_SIZE * MAX_SIZE, MAX_MOVES = MAX_CELLS + 1 };
enum { MODE_GAME, MODE_PATH };

typedef struct {
    Cells stones[2]; // a side's edges count as its stones, so that they need no special case
    uint64_t stones_key;
    double weight;   // of the tiles placed since the fen, for display only
    uint16_t count;  // stones on the board
    uint16_t placed; // tiles of the path so far
    uint8_t size, side, result;
    bool solo; // whether the move never passes, whatever the Mode
} Position;

typedef struct {
    int size, swap, mode, expansions;
} Rules;

extern Rules rules;

void position_clear(Position *position, int size);

// Edge 0 is the top or the left, and edge 1 the bottom or the right.
Cells edge_cells(int size, int side, int edge);

bool is_connected(const Cells *stones, int size, int side);

// The cells where the one-player rules allow a tile.
Cells path_steps(const Position *position);

static inline bool is_solo(const Position *position) {
    return position->solo || rules.mode == MODE_PATH;
}

static inline Cells board_cells(int size) {
    Cells board = {0};
    for (int r = 1; r <= size; r++)
        board.row[r] = ((1U << size) - 1) << 1;
    return board;
}

static inline Cells empty_cells(const Position *position) {
    return cells_minus(board_cells(position->size),
                       cells_or(position->stones[BLACK], position->stones[WHITE]));
}

static inline Cells tiles_of(const Position *position, int side) {
    return cells_and(position->stones[side], board_cells(position->size));
}

static inline bool touches_opposing_tile(const Position *position, int cell) {
    Cells opposing = tiles_of(position, !position->side);
    return cells_ring(&opposing, cell) != 0;
}

static inline void place_stone(Position *position, int side, int cell) {
    cells_flip(&position->stones[side], cell);
    position->stones_key ^= scramble(2 * (uint64_t)cell + (uint64_t)side);
    position->count++;
}

static inline int position_side(const Position *position) {
    return position->side;
}

static inline Result position_result(const Position *position) {
    if (position->result == RESULT_NONE && is_solo(position) && !cells_any(path_steps(position)))
        return win_for(!position->side);
    return position->result;
}

static inline bool may_swap(const Position *position) {
    return rules.swap && position->count == 1 && position->side == WHITE && !is_solo(position) &&
           cells_any(tiles_of(position, BLACK));
}

// Whether a swap is legal now, or will be after the next stone.
static inline bool awaits_swap(const Position *position) {
    return may_swap(position) || (rules.swap && position->count == 0 && position->side == BLACK);
}

static inline int position_moves(const Position *position, Move *moves) {
    if (position->result != RESULT_NONE)
        return 0;
    int count = cells_list(is_solo(position) ? path_steps(position) : empty_cells(position), moves);
    if (may_swap(position))
        moves[count++] = SWAP;
    return count;
}

void position_play(Position *child, const Position *parent, Move move);

static inline uint64_t position_key(const Position *position) {
    uint64_t rest = (uint64_t)position->placed << 16 | (uint64_t)position->size << 8;
    return hash_pair(position->stones_key, rest | position->side, 0);
}

// Games are decided with about half the board empty.
static inline int position_turns_left(const Position *position) {
    return 4 + (position->size * position->size - position->count) / 6;
}
