// Learned move ordering for the solver. The best move to try first is one that is likely to
// succeed and cheap to prove. A very small network rates that, in the style of NNUE: each feature
// of the position after the move has a row of weights, and the rows are added up.
#pragma once

#include <stdint.h>
#include <string.h>

// A weight of ORDERING_UNIT multiplies the odds that a move is the best by e.
enum { ORDERING_WIDTH = 16, ORDERING_UNIT = 128 };

typedef uint16_t Feature;

// Unsigned, so that a sum may wrap round: that only spoils the order.
typedef uint16_t OrderingRow __attribute__((vector_size(2 * ORDERING_WIDTH)));

// A row for each feature.
extern int16_t ordering_weights[][ORDERING_WIDTH];

// The first sum counts as it is. Each of the others is one way for the move to be bad, and counts
// only if it is negative.
static inline int ordering_rate(const Feature *features, int count) {
    OrderingRow total = {0}, row;
    for (int i = 0; i < count; i++) {
        memcpy(&row, ordering_weights[features[i]], sizeof row);
        total += row;
    }
    int16_t sums[ORDERING_WIDTH], penalty = 0;
    memcpy(sums, &total, sizeof sums);
    for (int i = 0; i < ORDERING_WIDTH; i++)
        penalty = (int16_t)(penalty + (sums[i] < 0 ? sums[i] : 0));
    return penalty + (sums[0] > 0 ? sums[0] : 0);
}
