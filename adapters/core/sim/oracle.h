// The least cost of a one-player problem, proved by the game's own engine.
#pragma once

#include "adapters/core/game/engine.h"

// The cost is INFINITY if the goal is unreachable, and NAN if a few seconds do not settle it.
bool oracle_least_cost(Engine *solver, const char *fen, double *cost, Error *error);
