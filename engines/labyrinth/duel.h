// What can be known of a duel without searching it.
#pragma once

#include "rules.h"

// Bounds on the mover's score in an unfinished duel. They nearly always meet.
Bounds duel_bounds(const Position *position, int ply);

// A key that leaves out the cells which neither traveller can reach.
TTKey duel_key(const Position *position);
