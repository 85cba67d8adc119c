// Finds the cases of a `search` test.
#pragma once

#include "adapters/commands/grade/cases/prover.h"

// Chooses the prover's method, and finds up to `count` cases of many sorts, the smallest first.
bool positions_find(Prover *prover, int64_t seed, size_t count, Cases *cases, Error *error);
