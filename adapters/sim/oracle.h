// The least cost of a one-player problem, proved by the game's own engine.
#pragma once

#include "adapters/cli/pairs.h"

typedef struct Oracle Oracle;

// Returns NULL on failure.
Oracle *oracle_open(const char *game, const Pairs *rules, Error *error);
// The cost is INFINITY if the goal is unreachable, and NAN if a few seconds do not settle it.
bool oracle_least_cost(Oracle *oracle, const char *fen, double *cost, Error *error);
void oracle_close(Oracle *oracle);
