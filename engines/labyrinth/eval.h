// Labyrinth's evaluation: who is ahead in the race, and who has room to move.
#pragma once

#include "race.h"

// Each but the tempo is the mover's count less the opponent's.
enum {
    TERM_MANHATTAN, // cells from the destination, ignoring walls
    TERM_TURNS,     // turns from the destination, if there is a route
    TERM_CUT_OFF,   // 1 if there is none
    TERM_WAYS_OUT,  // steps and jumps
    TERM_TEMPO,     // 1, for having the move
    TERM_EUCLIDEAN, // the straight-line distance to the destination
    TERM_CHEBYSHEV, // rows or columns from it, whichever is more
    TERM_COUNT
};

void eval_terms(const Position *position, int terms[TERM_COUNT]);
