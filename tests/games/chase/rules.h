// Two rooks that step one cell, for its passes, repetitions, from-to moves and long observation.
// Capturing wins, and a player may always pass. They start in the last corner of a 9x9 board.
#pragma once

#include "engines/core/observation.h"

enum { SIZE = 9, CELLS = SIZE * SIZE, PASS = CELLS * CELLS, MOVE_SPACE = PASS + 1, MAX_MOVES = 5 };

#define DRAW_BY_REPETITION 3

typedef struct {
    int cells[2], side;
    RepetitionHistory history;
} Position;

static inline int position_side(const Position *position) {
    return position->side;
}

static inline Result position_result(const Position *position) {
    return position->cells[0] == position->cells[1] ? win_for(!position->side) : RESULT_NONE;
}

static inline int position_moves(const Position *position, Move *moves) {
    int count = 0, from = position->cells[position->side];
    for (int to = max(from - SIZE, 0); to <= min(from + SIZE, CELLS - 1); to++)
        if (abs(to / SIZE - from / SIZE) + abs(to % SIZE - from % SIZE) == 1)
            moves[count++] = (Move)(CELLS * from + to);
    moves[count++] = PASS;
    return count;
}

static inline void position_play(Position *child, const Position *parent, Move move) {
    *child = *parent;
    if (move != PASS)
        child->cells[parent->side] = move % CELLS;
    child->side = !parent->side;
}

#define OBSERVATION_SIZE CELLS
#define OBSERVATION_STATES 4
static inline void position_observe(const Position *position, uint8_t *states) {
    states[position->cells[0]] += 1;
    states[position->cells[1]] += 2;
}

// The first bit turns the board round, and the second exchanges the sides.
#define SYMMETRIES 4
static inline void position_mirror(Position *image, const Position *position, int symmetry) {
    int swaps = symmetry / 2;
    *image = (Position){.side = position->side ^ swaps};
    for (int side = 0; side < 2; side++) {
        int cell = position->cells[side];
        image->cells[side ^ swaps] = symmetry % 2 ? CELLS - 1 - cell : cell;
    }
}
