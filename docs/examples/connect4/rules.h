// Connect Four. The players take turns to drop a disc into a column, and four in a line win.
#pragma once

#include "engines/core/observation.h"

// A move is a column. Cell `HEIGHT * col + row` counts from the bottom left, and a spare cell on
// top of each column keeps lines from running into the next.
enum { MAX_ROWS = 6, MAX_COLS = 9, HEIGHT = MAX_ROWS + 1 };
enum { MOVE_SPACE = MAX_COLS, MAX_MOVES = MAX_COLS };

typedef struct {
    uint64_t discs[2]; // a bitboard for each side
    uint64_t board;    // all its cells
    int side;
} Position;

static inline uint64_t column(int col) {
    return ((1ULL << MAX_ROWS) - 1) << HEIGHT * col;
}

// The lowest empty cell of each column. Adding 1 to a column carries past its discs.
static inline uint64_t landing_cells(const Position *position) {
    const uint64_t bottom_row = 0x0102040810204081;
    return ((position->discs[0] | position->discs[1]) + bottom_row) & position->board;
}

static inline uint64_t fours(uint64_t discs, int step) {
    uint64_t pairs = discs & discs >> step;
    return pairs & pairs >> 2 * step;
}

static inline bool has_four(uint64_t discs) {
    return fours(discs, 1) | fours(discs, HEIGHT - 1) | fours(discs, HEIGHT) |
           fours(discs, HEIGHT + 1);
}

static inline int position_side(const Position *position) {
    return position->side;
}

static inline Result position_result(const Position *position) {
    if (has_four(position->discs[!position->side]))
        return win_for(!position->side);
    return landing_cells(position) ? RESULT_NONE : RESULT_DRAW;
}

static inline int position_moves(const Position *position, Move *moves) {
    int count = 0;
    FOR_EACH_BIT (cell, landing_cells(position))
        moves[count++] = (Move)(cell / HEIGHT);
    return count;
}

static inline void position_play(Position *child, const Position *parent, Move move) {
    *child = *parent;
    child->discs[parent->side] |= landing_cells(parent) & column(move);
    child->side = !parent->side;
}

// A cell is empty, holds a disc of either side, or is off the board.
#define OBSERVATION_SIZE 64
#define OBSERVATION_STATES 4
static inline void position_observe(const Position *position, uint8_t *states) {
    observe_bits(states, position->discs[0], 1);
    observe_bits(states, position->discs[1], 2);
    observe_bits(states, ~position->board, 3);
}

// The only symmetry exchanges left and right.
#define SYMMETRIES 2
static inline void position_mirror(Position *image, const Position *position, int symmetry) {
    (void)symmetry;
    int last = (bit_length(position->board) - 1) / HEIGHT;
    *image = (Position){.board = position->board, .side = position->side};
    for (int side = 0; side < 2; side++)
        for (int col = 0; col <= last; col++)
            image->discs[side] |= (position->discs[side] >> HEIGHT * col & column(0))
                                  << HEIGHT * (last - col);
}

#define HAS_POSITION_DRAW
