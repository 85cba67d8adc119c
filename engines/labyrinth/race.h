// How far each traveller is from the destination, if nobody got in the way.
#pragma once

#include "rules.h"

enum { CUT_OFF = 9999 };

// In turns: a step and a jump take one each. An absent traveller is CUT_OFF.
void race_distances(const Position *position, int turns[2]);

// The open cells that a traveller can get to, by row.
void race_region(const Position *position, int side, uint64_t region[MAX_SIZE]);

// 100 for each turn that the leader could lose and still arrive first; negative if the mover is
// behind. It is NO_RACE unless both travellers have a route.
enum { NO_RACE = 10000 };
int race_lead(const Position *position);
