// What the solver's learned move ordering sees of the position that a move leads to: each hole, and
// what is still to be proved.
#pragma once

#include "packed.h"

enum { ORDERING_WIDTH = 32 };

// A hole's state is its stones or, if it has none, those opposite, which a capture there would
// take.
enum { MOST_IN_HOLE = 17, MOST_OPPOSITE = 6, ORDERING_STATES = MOST_IN_HOLE + 1 + MOST_OPPOSITE };

// A height is a number of stones beyond the tablebase's.
enum { MOST_NEEDED = 32, MOST_HEIGHT = 19 };

// A move that gives an extra turn has a second set of all the features.
enum {
    FIRST_NEEDED = 2 * PACKED_HOLES * ORDERING_STATES, // the stones that the mover must still net
    FIRST_HEIGHT = FIRST_NEEDED + 2 * MOST_NEEDED,
    FIRST_BOARD = FIRST_HEIGHT + MOST_HEIGHT + 1, // the number of holes
    TURN_FEATURES = FIRST_BOARD + PACKED_HOLES,
    ORDERING_FEATURES = 2 * TURN_FEATURES,
    MOST_FEATURES = 2 * PACKED_HOLES + 3 // of one move
};

// The mover is to net `target` of the stones in play. Returns the number of features.
int sowing_features(const Sowing *sowing, int holes, int target, uint16_t features[MOST_FEATURES]);

// Higher for a move that is likelier to reach the target, and cheaper to prove so.
int rate_child(const Sowing *sowing, int holes, int target);
