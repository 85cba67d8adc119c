// Exhaustive search on small positions, which the solver's deductions are held against.
#pragma once

#include "solve/graph.h"

bool wins_moving_first(const Position *position, int side);
bool wins_with(const Position *position, int side, int cell);

// A random, unfinished position with that many empty cells, or all of them if there are fewer.
Position random_position(Random *random, int size, int empty);

// The position with every empty cell outside the carrier given to the side's opponent.
Position with_only(const Position *position, const Graph *graph, Set carrier, int side);
