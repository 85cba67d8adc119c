// Gumbel MCTS (Danihelka et al., "Policy improvement by planning with Gumbel", 2022). At the root,
// a few moves are drawn from the priors, and sequential halving finds the best of them. Unlike
// visit counts, this improves on the priors even with a few dozen nodes.
#pragma once

#include "engines/core/search/search.h"
#include "engines/core/train/mcts/sample.h"

// Sets the search's best move and the sample's targets. Returns the mover's chance after that move,
// which may be below the sample's: moves are chosen with some luck, to explore.
float gumbel_search(Search *search, int nodes, Sample *sample);

// Evenly drawn from between 0 and 1, and never either.
static inline float random_fraction(Random *random) {
    return ((float)(random_next(random) >> 41) + 0.5F) / (1 << 23);
}
