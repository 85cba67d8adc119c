// Threats: who can win at once, and which moves really answer that.
#pragma once

#include "rules.h"

static inline int first_stack_of_height(const Position *position, int side, int height) {
    for (int stack = 0; stack < STACKS; stack++)
        if (position->stacks[side][stack] == height)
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
        int stack = first_stack_of_height(position, side, size + 1);
        if (stack >= 0)
            count =
                add_moves(moves, count, stack_source(side, stack), targets & entries & ~covered);
        FOR_EACH_BIT (cell, movable)
            count = add_moves(moves, count, (int)cell, targets & ~covered);
    }
    return count;
}

// A move shows only one new piece of the mover's, so it can win only in one of these cells.
static inline Cells gaps_of(const Position *position, int side) {
    return lines_of_three(position->visible[side]) & ~position->visible[side];
}

// Whether `side` could fill one of the gaps with a piece that uncovers nothing. That is the usual
// case, and needs no move to be tried.
static inline bool has_plain_win(const Position *position, int side, Cells gaps) {
    const Cells *other = position->pieces[!side];
    Cells own = position->visible[side], free_to_move = own & ~(other[0] | other[1] | other[2]);
    const uint8_t *stacks = position->stacks[side];
    if (gaps & ~position->visible[!side] && (stacks[0] | stacks[1] | stacks[2]))
        return true;
    FOR_EACH_BIT (gap, gaps)
        for (int size = SIZES - 1; size >= 0 && !(other[size] >> gap & 1); size--)
            FOR_EACH_BIT (cell, position->pieces[side][size] & free_to_move)
                if (has_four((own ^ 1U << cell) | 1U << gap))
                    return true;
    return false;
}

// Whether `side` could win if it were to move.
static inline bool can_win_at_once(const Position *position, int side) {
    Cells gaps = gaps_of(position, side) & ~position->pieces[!side][SIZES - 1];
    if (!gaps)
        return false;
    if (has_plain_win(position, side, gaps))
        return true;
    Position turn = *position, child;
    Move moves[MAX_MOVES];
    turn.side = (uint8_t)side;
    for (int i = distinct_moves(&turn, gaps, moves) - 1; i >= 0; i--) {
        position_play(&child, &turn, moves[i]);
        if (child.line_result == win_for(side))
            return true;
    }
    return false;
}

static inline bool is_threatened(const Position *position) {
    return can_win_at_once(position, !position->side);
}

// The moves after which the opponent cannot win at once, for a mover who cannot either. A plain win
// is stopped only by landing on its line, or on a piece that could complete it.
static inline int real_defences(const Position *position, Move *moves) {
    int other = !position->side, count = 0;
    bool may_draw = position->reversible >= 7; // any move might be a third repetition
    Cells targets = !may_draw && has_plain_win(position, other, gaps_of(position, other))
                        ? lines_of_three(position->visible[other]) | position->visible[other]
                        : 0xFFFF;
    for (int i = 0, tries = distinct_moves(position, targets, moves); i < tries; i++) {
        Position child;
        position_play(&child, position, moves[i]);
        Result result = position_result(&child);
        if (result == RESULT_NONE ? !can_win_at_once(&child, other) : result != win_for(other))
            moves[count++] = moves[i];
    }
    return count;
}
