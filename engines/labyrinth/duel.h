// What can be known of a duel without searching it.
#pragma once

#include "rules.h"

// Bounds on the mover's score in an unfinished duel. They nearly always meet.
Bounds duel_bounds(const Position *position, int ply);

// A hash that leaves out the cells which neither traveller can reach.
uint64_t duel_hash(const Position *position);
