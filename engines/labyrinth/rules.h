// Labyrinth, on one word per row. Cell `64 * row + col` counts from the top left.
#pragma once

#include <math.h>

#include "engines/core/types.h"

enum { MAX_SIZE = 64, NOWHERE = 0xFFFF };

// A move is `4 * action + direction`, in the assignment's order. An action costs one more than
// its number.
enum { STEP, JUMP, WALL };
enum { NORTH, EAST, SOUTH, WEST, DIRECTIONS };
enum { PASS = 3 * DIRECTIONS, MOVE_SPACE = PASS + 1, MAX_MOVES = MOVE_SPACE };

typedef struct {
    uint64_t open[MAX_SIZE]; // cells with neither a wall nor a traveller
    uint64_t open_key;
    uint32_t cost; // of the actions since the fen
    uint16_t at[2], goal;
    uint8_t rows, cols, side;
    uint8_t passes; // in a row
} Position;

typedef struct {
    int size, travellers, board_seed, wait;
} Rules;

extern Rules rules;

static inline int cell_at(int row, int col) {
    return MAX_SIZE * row + col;
}

static inline int row_of(int cell) {
    return (int)((unsigned)cell / MAX_SIZE);
}

static inline int col_of(int cell) {
    return (int)((unsigned)cell % MAX_SIZE);
}

static inline int manhattan(int a, int b) {
    return abs(row_of(a) - row_of(b)) + abs(col_of(a) - col_of(b));
}

// Rounded up.
static inline int euclidean(int a, int b) {
    int rows = row_of(a) - row_of(b), cols = col_of(a) - col_of(b);
    return (int)ceilf(sqrtf((float)(rows * rows + cols * cols)));
}

static inline int chebyshev(int a, int b) {
    return max(abs(row_of(a) - row_of(b)), abs(col_of(a) - col_of(b)));
}

static inline bool is_open(const Position *position, int cell) {
    return position->open[row_of(cell)] >> col_of(cell) & 1;
}

static inline void flip_cell(Position *position, int cell) {
    position->open[row_of(cell)] ^= 1ULL << col_of(cell);
    position->open_key ^= scramble((uint64_t)cell);
}

static inline bool is_solo(const Position *position) {
    return position->at[1] == NOWHERE;
}

// The cell that an action from `cell` aims at, or NOWHERE if no board has such a cell.
static inline int aim_of(int cell, Move move) {
    static const int ROW_STEPS[] = {-1, 0, 1, 0}, COL_STEPS[] = {0, 1, 0, -1};
    int reach = move / DIRECTIONS == JUMP ? 2 : 1;
    int row = row_of(cell) + reach * ROW_STEPS[move % DIRECTIONS];
    int col = col_of(cell) + reach * COL_STEPS[move % DIRECTIONS];
    bool inside = (unsigned)row < MAX_SIZE && (unsigned)col < MAX_SIZE;
    return inside ? cell_at(row, col) : NOWHERE;
}

// The same, or NOWHERE if that cell is not open.
static inline int target_of(const Position *position, int cell, Move move) {
    int target = aim_of(cell, move);
    return target != NOWHERE && is_open(position, target) ? target : NOWHERE;
}

// One bit for each step and jump that the traveller can make.
static inline unsigned ways_out(const Position *position, int side) {
    unsigned ways = 0;
    for (int move = 0; move < DIRECTIONS * WALL; move++)
        ways |= (unsigned)(target_of(position, position->at[side], move) != NOWHERE) << move;
    return ways;
}

static inline int position_side(const Position *position) {
    return position->side;
}

static inline Result position_result(const Position *position) {
    if (position->at[0] == position->goal || position->at[1] == position->goal)
        return win_for(position->at[1] == position->goal);
    if (rules.wait)
        return position->passes >= 2 ? RESULT_DRAW : RESULT_NONE;
    return ways_out(position, position->side) ? RESULT_NONE : win_for(!position->side);
}

static inline int position_moves(const Position *position, Move *moves) {
    if (position_result(position) != RESULT_NONE)
        return 0;
    // A wall can go wherever a step can.
    unsigned ways = ways_out(position, position->side), steps = ways & 15;
    int count = 0;
    FOR_EACH_BIT (move, ways | steps << DIRECTIONS * WALL | (unsigned)rules.wait << PASS)
        moves[count++] = (Move)move;
    return count;
}

static inline int move_cost(Move move) {
    return move == PASS ? 0 : move / DIRECTIONS + 1;
}

// The cell that a traveller leaves was closed already, and simply stays so.
static inline void position_play(Position *child, const Position *parent, Move move) {
    int side = parent->side;
    *child = *parent;
    child->side = !side && !is_solo(parent);
    child->passes = move == PASS ? parent->passes + 1 : 0;
    child->cost += (uint32_t)move_cost(move);
    if (move == PASS)
        return;
    int target = target_of(parent, parent->at[side], move);
    flip_cell(child, target);
    if (move / DIRECTIONS != WALL)
        child->at[side] = (uint16_t)target;
}

// All of a position but its walls.
static inline uint64_t travellers_key(const Position *position) {
    return (uint64_t)position->at[0] << 48 | (uint64_t)position->at[1] << 32 |
           (uint64_t)position->goal << 16 | 2U * position->passes | position->side;
}

static inline uint64_t position_key(const Position *position) {
    return hash_pair(position->open_key, travellers_key(position), 0);
}

static inline int position_turns_left(const Position *position) {
    return 4 + manhattan(position->at[position->side], position->goal) / 2;
}
