// What the tuned alpha-beta knows about Gobblet.
#pragma once

#include "engines/core/game.h"
#include "symmetry.h"

enum { TABLE_FROM_DEPTH = 2 };

static inline int first_stack_of_height(const Position *position, int height) {
    for (int stack = 0; stack < STACKS; stack++)
        if (position->stacks[position->side][stack] == height)
            return stack;
    return -1;
}

// The moves that land on `targets`. Stacks of equal height offer the same moves, so one stands for
// them all.
static inline int distinct_moves(const Position *position, Cells targets, Move *moves) {
    int side = position->side, count = 0;
    Cells entries = entry_cells(position), covered = 0;
    for (int size = SIZES - 1; size >= 0; size--) {
        Cells movable = position->pieces[side][size] & ~covered;
        covered |= position->pieces[WHITE][size] | position->pieces[BLACK][size];
        int stack = first_stack_of_height(position, size + 1);
        if (stack >= 0)
            count =
                add_moves(moves, count, stack_source(side, stack), targets & entries & ~covered);
        FOR_EACH_BIT (cell, movable)
            count = add_moves(moves, count, (int)cell, targets & ~covered);
    }
    return count;
}

// New pieces and gobbles first, and above all a move into a line where the opponent has three.
static inline int hint_moves(const Position *position, RatedMove *moves) {
    Move distinct[MAX_MOVES];
    int count = distinct_moves(position, 0xFFFF, distinct);
    Cells other = position->visible[!position->side], urgent = lines_of_three(other);
    for (int i = 0; i < count; i++) {
        int source = distinct[i] / CELLS, target = distinct[i] % CELLS;
        moves[i] =
            (RatedMove){distinct[i], 2048 * (source >= CELLS) + 4096 * (other >> target & 1) +
                                         16384 * (urgent >> target & 1)};
    }
    return count;
}

// A move shows only one new piece of the mover's, so it can win only by completing a three.
static inline bool wins_at_once(const Position *position) {
    Cells own = position->visible[position->side], gaps = lines_of_three(own) & ~own;
    if (!gaps)
        return false;
    Move moves[MAX_MOVES];
    for (int i = distinct_moves(position, gaps, moves) - 1; i >= 0; i--) {
        Position child;
        position_play(&child, position, moves[i]);
        if (child.line_result == win_for(position->side))
            return true;
    }
    return false;
}

static inline Bounds hint_bounds(const Position *position, int ply) {
    if (wins_at_once(position))
        return (Bounds){win_in(ply + 1), win_in(ply + 1)};
    return (Bounds){loss_in(ply + 1), win_in(ply + 2)};
}

// Whoever is content to repeat a position once within the search can do so again.
static inline bool hint_repeats(const Position *position, int ply) {
    return position->reversible >= 4 && rules.repetition == REPETITION_DRAW &&
           (earlier_occurrences(position, (uint32_t)ply) > 0 ||
            position_result(position) == RESULT_DRAW);
}

static inline int hint_reduction(int depth, int index) {
    (void)depth, (void)index;
    return 0;
}

static inline TableKey hint_key(const Position *position) {
    return symmetric_key(position);
}

// In the table a move is mirrored like its position, and a stack is known by its height.
static inline Move hint_move_to_table(const Position *position, TableKey key, Move move) {
    const uint8_t *image = CELL_IMAGE[key.symmetry];
    int side = position->side, source = move / CELLS;
    source = source < CELLS ? image[source]
                            : CELLS + position->stacks[side][source - stack_source(side, 0)];
    return (Move)(CELLS * source + image[move % CELLS]);
}

static inline Move hint_move_from_table(const Position *position, TableKey key, Move move) {
    const uint8_t *origin = CELL_ORIGIN[key.symmetry];
    int source = move / CELLS;
    source = source < CELLS
                 ? origin[source]
                 : stack_source(position->side, first_stack_of_height(position, source - CELLS));
    return (Move)(CELLS * source + origin[move % CELLS]);
}
