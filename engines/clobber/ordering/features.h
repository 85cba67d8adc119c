// What the solver's learned move ordering sees of the sum that a move leads to: each stone of a
// large group with its eight neighbours, and a summary of the rest.
#pragma once

#include "cgt/sum.h"

enum { ORDERING_WIDTH = 16 };

// A pattern is three by three cells, as a number in base 3: 0 is empty, 1 the mover's and 2 the
// other's. Those with a stone in the middle make so many features, once mirror images are merged.
enum { PATTERN_CODES = 19683, PATTERN_FEATURES = 1908 };

// Each of these ranges has one feature in every sum.
enum { MOST_WEIGHT = 12, STARS = 3, MOST_HEIGHT = 8, MOST_COUNTED = 3 };
enum {
    FIRST_WEIGHT = PATTERN_FEATURES, // twice the atomic weight of the small groups, with their star
    FIRST_HEIGHT = FIRST_WEIGHT + (2 * MOST_WEIGHT + 1) * STARS, // stones beyond the table's
    FIRST_PARTS = FIRST_HEIGHT + MOST_HEIGHT + 1,
    FIRST_LARGE = FIRST_PARTS + MOST_COUNTED + 1, // the number of large groups
    ORDERING_FEATURES = FIRST_LARGE + MOST_COUNTED + 1,
    MOST_FEATURES = MAX_CELLS + 4 // of one sum
};

extern uint16_t pattern_feature[PATTERN_CODES];

void ordering_init(void);

// Returns how many there are: at most four more than the stones.
int sum_features(const Sum *sum, uint16_t *features);

// Higher for a sum that is likelier to be lost, and cheaper to prove so.
int rate_child(const Sum *child);

// lookahead.c: a better rating, and over 100 times as slow. It looks two plies on from the sum that
// the move leads to. To prove that sum lost, every reply needs an answer. So the rating is about
// that of the best answer to the hardest reply. The player's net adds its view of who wins.
int rate_by_lookahead(const Sum *child);
