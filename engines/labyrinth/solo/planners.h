// The assignment's planners for one traveller.
#pragma once

#include "engines/core/astar/route.h"

void plan_astar(Worker *worker, const Position *problem, Plan *plan);
void plan_depth_first(Worker *worker, const Position *problem, Plan *plan);
void plan_cheapest(Worker *worker, const Position *problem, Plan *plan); // dijkstra.c

// The agents `astar` and `dfs`.
void astar_search(Search *search);
void depth_first_search(Search *search);
