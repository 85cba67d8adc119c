// The evaluation: who has more room left.
#pragma once

#include "rules.h"

// Each is the mover's count less the opponent's.
enum {
    TERM_MOBILITY, // moves
    TERM_SAFE,     // moves that the other side can never spoil
    TERM_COUNT
};

void eval_terms(const Position *position, int terms[TERM_COUNT]);
