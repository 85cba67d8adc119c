// Gobblet's evaluation: lines in the making, and the pieces that can still fight for them.
#pragma once

#include "rules.h"

// Each but the last is the mover's count less the opponent's.
enum {
    TERM_VISIBLE,  // pieces on top
    TERM_DIAGONAL, // those of them on a diagonal, which are on three lines instead of two
    TERM_TWOS,     // lines with two or more visible pieces, and no opposing largest piece
    TERM_THREES,   // such lines with three
    TERM_LARGE,    // visible pieces of the two largest sizes
    TERM_PINNED,   // visible pieces that stand on an opposing one
    TERM_BURIED,   // pieces under others
    TERM_TEMPO,    // 1, for having the move
    TERM_COUNT
};

// `marks` holds 0 or 0xFFFF in each lane.
static inline int count_lanes(const Lanes *marks) {
    Lanes bits = *marks & (Lanes){1, 2, 4, 8, 16, 32, 64, 128, 256, 512};
    return count_bits(lanes_union(&bits));
}

static inline void add_terms(const Position *position, int side, int sign, int terms[TERM_COUNT]) {
    const Cells *own = position->pieces[side], *other = position->pieces[!side];
    Cells visible = position->visible[side];
    Lanes open = (Lanes)((LINES & other[3]) == 0), held = LINES & visible & open;
    Lanes but_one = held & (held - 1);
    Lanes twos = (Lanes)(but_one != 0), threes = (Lanes)((but_one & (but_one - 1)) != 0);
    terms[TERM_VISIBLE] += sign * count_bits(visible);
    terms[TERM_DIAGONAL] += sign * count_bits(visible & (0x8421 | 0x1248));
    terms[TERM_TWOS] += sign * count_lanes(&twos);
    terms[TERM_THREES] += sign * count_lanes(&threes);
    terms[TERM_LARGE] += sign * count_bits(visible & (own[2] | own[3]));
    terms[TERM_BURIED] += sign * (count_bits(own[0] | (uint32_t)own[1] << 16 |
                                             (uint64_t)own[2] << 32 | (uint64_t)own[3] << 48) -
                                  count_bits(visible));
    terms[TERM_PINNED] += sign * count_bits(visible & (other[0] | other[1] | other[2]));
}

static inline void eval_terms(const Position *position, int terms[TERM_COUNT]) {
    memset(terms, 0, TERM_COUNT * sizeof *terms);
    add_terms(position, position->side, 1, terms);
    add_terms(position, !position->side, -1, terms);
    terms[TERM_TEMPO] = 1;
}
