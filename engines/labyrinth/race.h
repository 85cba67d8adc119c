// How far each traveller is from the destination, if nobody got in the way.
#pragma once

#include "rules.h"

enum { CUT_OFF = 9999 };

// In turns: a step and a jump take one each. An absent traveller is CUT_OFF.
void race_distances(const Position *position, int turns[2]);
