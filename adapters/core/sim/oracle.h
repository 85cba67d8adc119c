// The least cost of a one-player problem, proved by the game's own engine.
#pragma once

#include "adapters/core/game/blocking_client.h"

// Starts the engine in `solver` if that is still {0}; the caller closes it. The cost is INFINITY if
// the goal is unreachable, and NAN if a few seconds do not settle it.
bool oracle_least_cost(BlockingClient *solver, const char *command, const Pairs *rules,
                       const char *fen, double *cost, Error *error);
