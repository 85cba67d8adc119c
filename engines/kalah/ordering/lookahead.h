// Move ordering for the solver. Most moves that it tries reach the target easily, so what matters
// is the size of the proof. Where that looks large, a small search estimates it better: a proof
// needs the cheapest of the prover's moves, and all of the defender's.
#pragma once

#include "engines/core/search/search.h"
#include "packed.h"

// Can the mover net `target` of the stones in play, by one of these moves?
typedef struct {
    int holes, target, count;
    Sowing sowings[PACKED_HOLES];
    int ratings[PACKED_HOLES];
} Choice;

// Sets the ratings. The tablebase must not hold the result of any move.
void rate_choice(Worker *worker, Choice *choice);

// The mover's expected gain after a move, by the playing search's net, in hundredths of a stone.
int expected_after(const Sowing *sowing, int holes);
