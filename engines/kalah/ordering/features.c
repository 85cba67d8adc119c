#include "engines/core/ordering/net.h"
#include "tablebase/tablebase.h"

// Beyond MOST_HEIGHT, each stone is taken to add two fifths to a proof.
enum { RATING_PER_STONE = 130 };

typedef uint8_t Bytes __attribute__((vector_size(2 * PACKED_HOLES)));
typedef uint64_t TwoRows __attribute__((vector_size(2 * PACKED_HOLES)));

static Bytes at_most(Bytes numbers, uint8_t most) {
    Bytes is_over = (Bytes)(numbers > most);
    return (numbers & ~is_over) | (most & is_over);
}

static uint64_t from_the_store(uint64_t row, int holes) {
    return __builtin_bswap64(row << 8 * (PACKED_HOLES - holes));
}

// Holes are counted from their store, so that boards of all sizes share the weights.
static Bytes hole_states(uint64_t mine, uint64_t theirs, int holes) {
    Bytes stones = (Bytes)(TwoRows){from_the_store(mine, holes), from_the_store(theirs, holes)};
    Bytes opposite = (Bytes)(TwoRows){theirs, mine} & (Bytes)(stones == 0);
    return MOST_OPPOSITE + at_most(stones, MOST_IN_HOLE) - at_most(opposite, MOST_OPPOSITE);
}

static int height_after(const Sowing *sowing) {
    return packed_stones(sowing->next) - tablebase.stones;
}

int sowing_features(const Sowing *sowing, int holes, int target, Feature features[MOST_FEATURES]) {
    Packed next = sowing->next;
    Bytes states = sowing->again ? hole_states(next.own, next.other, holes)
                                 : hole_states(next.other, next.own, holes);
    int first = sowing->again ? TURN_FEATURES : 0, count = 0;
    for (int hole = 0; hole < holes; hole++)
        for (int lane = hole; lane < 2 * PACKED_HOLES; lane += PACKED_HOLES)
            features[count++] = (Feature)(first + lane * ORDERING_STATES + states[lane]);
    int needed = clamp(target - sowing->gain, -MOST_NEEDED, MOST_NEEDED - 1);
    features[count++] = (Feature)(first + FIRST_NEEDED + MOST_NEEDED + needed);
    features[count++] =
        (Feature)(first + FIRST_HEIGHT + clamp(height_after(sowing), 0, MOST_HEIGHT));
    features[count++] = (Feature)(first + FIRST_BOARD + holes - 1);
    return count;
}

int rate_child(const Sowing *sowing, int holes, int target) {
    Feature features[MOST_FEATURES];
    return ordering_rate(features, sowing_features(sowing, holes, target, features)) -
           RATING_PER_STONE * max(height_after(sowing) - MOST_HEIGHT, 0);
}
