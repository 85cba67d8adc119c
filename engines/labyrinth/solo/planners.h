// The assignment's planners for one traveller.
#pragma once

#include "engines/core/astar/route.h"

void plan_astar(Worker *worker, const Position *problem, Plan *plan);
void plan_depth_first(Worker *worker, const Position *problem, Plan *plan);
void plan_cheapest(Worker *worker, const Position *problem, Plan *plan); // cheapest.c
