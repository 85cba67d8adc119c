// Fits the move ordering to trials. A trial is a position from a proof, with each of its moves
// solved on its own, to see which win and what each costs.
#pragma once

#include "ordering/features.h"

typedef struct {
    Feature *features;
    int count;
    bool wins;
    float nodes;
} TriedMove;

typedef struct {
    TriedMove *moves;
    int count;
    float least; // the cost of the cheapest winning move, or 0
} Trial;

// Sets ordering_weights to nothing.
void fit_start(Random *random);

// Goes on from the last fit, and sets ordering_weights. Every trial must have a winning move.
void fit(const Trial *trials, size_t count, Random *random);
