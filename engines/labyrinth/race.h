// How far each traveller is from the destination, if nobody got in the way.
#pragma once

#include "rules.h"

enum { CUT_OFF = 9999 };

// In turns: a step and a jump take one each. An absent traveller is CUT_OFF.
void race_distances(const Position *position, int turns[2]);

// The open cells that a traveller can get to, by row.
void race_region(const Position *position, int side, uint64_t region[MAX_SIZE]);
