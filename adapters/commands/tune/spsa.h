// SPSA: simultaneous perturbation stochastic approximation. Each iteration moves every parameter a
// step up or down at random, and plays that engine against one with the opposite steps. The values
// then move towards the winner's. A parameter that does not matter just wanders.
#pragma once

#include "adapters/commands/tune/parameters.h"

typedef struct {
    Parameters parameters;
    int64_t iterations, seed;
    double rate;       // the share of a step that one more win is worth, by the end of the run
    int64_t iteration; // how many are done
} Spsa;

// Sets the options for one of this iteration's two engines: `sign` is 1 or -1.
void spsa_perturb(const Spsa *spsa, int sign, Pairs *options);

// Ends the iteration. `lead` is the wins less the losses of the engine whose sign is 1.
void spsa_update(Spsa *spsa, int64_t lead);
