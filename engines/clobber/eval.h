// Clobber's evaluation looks only at the board, in time linear in its cells. Both sides always have
// the same number of moves, so it counts the stones that have them.
#pragma once

#include "rules.h"

// Each but the last is the mover's count less the opponent's.
enum {
    TERM_MOVERS,   // stones next to an enemy
    TERM_BACKERS,  // stones behind a mover: they can strike back when it is taken
    TERM_ISOLATED, // stones with no neighbour, which are out of the game
    TERM_PAIRS,    // neighbouring stones of one colour, of which at least one can move
    TERM_TEMPO,    // 1, for having the move
    TERM_COUNT
};

static inline void eval_terms(const Position *position, int terms[TERM_COUNT]) {
    Cells in_company = next_to(position, position->stones[WHITE] | position->stones[BLACK]);
    terms[TERM_MOVERS] = terms[TERM_BACKERS] = terms[TERM_ISOLATED] = terms[TERM_PAIRS] = 0;
    for (int side = WHITE; side <= BLACK; side++) {
        int sign = side == position->side ? 1 : -1;
        Cells stones = position->stones[side], active = movers(position, side);
        terms[TERM_MOVERS] += sign * count_wide(active);
        terms[TERM_BACKERS] += sign * count_wide(stones & ~active & next_to(position, active));
        for (int direction = NORTH; direction <= EAST; direction++)
            terms[TERM_PAIRS] +=
                sign * count_wide((active & step_onto(position, stones, direction)) |
                                  (stones & step_onto(position, active, direction)));
        terms[TERM_ISOLATED] += sign * count_wide(stones & ~in_company);
    }
    terms[TERM_TEMPO] = 1;
}
