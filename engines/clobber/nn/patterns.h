// A stone's pattern is its eight neighbours, clockwise from the north, as a number in base 3: 0 is
// empty, 1 a friend and 2 an enemy. Patterns that are mirror images share a feature of the net.
#pragma once

#include "rules.h"

enum { RING = 8, PATTERNS = 6561, STONE_FEATURES = 2705 };

// A pattern has a feature as the stone's neighbour in each direction sees it, and one as the stone
// ITSELF does. With no such neighbour the feature is 0.
enum { ITSELF = DIRECTIONS, VIEWS };
extern uint16_t pattern_views[PATTERNS][VIEWS];

void patterns_init(void);
