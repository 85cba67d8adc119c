// Hex's evaluation, for the textbook agents: how close each side is to connecting.
#pragma once

#include "rules.h"

// Each but the last is the mover's count less the opponent's.
enum {
    TERM_MISSING, // stones needed to connect, if the other side never moved
    TERM_ROUTES,  // empty cells on the connections that need so few: the more, the harder to block
    TERM_CENTRE,  // steps from each stone to the nearest edge
    TERM_TEMPO,   // 1, for having the move
    TERM_COUNT
};

void eval_terms(const Position *position, int terms[TERM_COUNT]);

// The stones that a side needs to connect if the other never moves, or -1 if it cannot.
int stones_missing(const Position *position, int side);

static inline int steps_to_edge(int size, int cell) {
    int row = cell / ROW_STRIDE, col = cell % ROW_STRIDE;
    return min(min(row, col) - 1, size - max(row, col));
}
