// Learned move ordering for a solver. The best move to try first is one that is likely to
// succeed and cheap to prove. A very small network rates that, in the style of NNUE: each feature
// of the position after the move has a row of weights, and the rows are added up.
#pragma once

#include <stdint.h>
#include <string.h>

#include "engines/core/nn/eval_file.h"

// It says what the network sees, and sets ORDERING_FEATURES and ORDERING_WIDTH.
#include "ordering/features.h"

// A weight of ORDERING_UNIT multiplies the odds that a move is the best by e.
enum { ORDERING_UNIT = 128 };

// Those odds go by the inverse cube of the nodes in a move's proof.
enum { RATING_PER_LOG_NODES = 3 * ORDERING_UNIT };

typedef uint16_t Feature;

// A part of a row. Unsigned, so that a sum may wrap round: that only spoils the order.
enum { ORDERING_LANES = 16 };
typedef uint16_t OrderingLanes __attribute__((vector_size(2 * ORDERING_LANES)));

// A row for each feature.
extern int16_t ordering_weights[ORDERING_FEATURES][ORDERING_WIDTH];

// The game's nn/net.c defines it, with this as its `use`.
extern const NetKind ORDERING_NET;
bool ordering_use(NetFile *file, Error *error);

// The first sum counts as it is. Each of the others is one way for the move to be bad, and counts
// only if it is negative.
static inline int ordering_rate(const Feature *features, int count) {
    int16_t sums[ORDERING_WIDTH], penalty = 0;
    for (int first = 0; first < ORDERING_WIDTH; first += ORDERING_LANES) {
        OrderingLanes total = {0}, row;
        for (int i = 0; i < count; i++) {
            memcpy(&row, ordering_weights[features[i]] + first, sizeof row);
            total += row;
        }
        memcpy(sums + first, &total, sizeof total);
    }
    for (int i = 0; i < ORDERING_WIDTH; i++)
        penalty = (int16_t)(penalty + (sums[i] < 0 ? sums[i] : 0));
    return penalty + (sums[0] > 0 ? sums[0] : 0);
}
