// What Kalah's net sees: the stones in each hole, and a few sums that it would be slow to learn. It
// does not see the stores, which do not affect how the rest is best played.
#pragma once

#include "eval.h"

enum { NNUE_WIDTH = 128, NNUE_HIDDEN = 32, SLOTS = 48, MOVE_SLOTS = 2 };

// The stones that a value of 1 stands for.
enum { STONES_PER_UNIT = 8 };

// Boards of 6, 7 and 8 holes have their own weights for each hole. Smaller boards share theirs, and
// so do larger ones, with the holes counted from the store.
enum { HOLE_STATES = 32, WEIGHTED_HOLES = 5 + 6 + 7 + 8 + MAX_HOLES };

// The sums, for each side: stones in the row; quiet sowings; their stones; and the best capture.
enum { ROW_STATES = 128, QUIET_STATES = 64, HOARD_STATES = 48, CAPTURE_STATES = 32 };
enum {
    FIRST_ROW_FEATURE = WEIGHTED_HOLES * HOLE_STATES,
    FIRST_QUIET_FEATURE = FIRST_ROW_FEATURE + ROW_STATES,
    FIRST_HOARD_FEATURE = FIRST_QUIET_FEATURE + QUIET_STATES,
    FIRST_CAPTURE_FEATURE = FIRST_HOARD_FEATURE + HOARD_STATES,
    SIDE_FEATURES = FIRST_CAPTURE_FEATURE + CAPTURE_STATES,
    FEATURES = 2 * SIDE_FEATURES + MAX_HOLES
};

typedef uint8_t MoveFeature;

// A move has a distance from the store, and a kind.
enum { KIND_QUIET = MAX_HOLES, KIND_FEEDS, KIND_WRAPS, KIND_EXTRA_TURN, KIND_CAPTURE };
enum { MOVE_FEATURES = KIND_CAPTURE + 4 };

static inline int first_weighted_hole(int holes) {
    static const int FIRST[] = {0, 5, 5 + 6, 5 + 6 + 7, 5 + 6 + 7 + 8};
    return FIRST[clamp(holes - 5, 0, 4)];
}

// Exact for the first half of the states, and in steps of 4 after that.
static inline int coarsened(int count, int states) {
    return min(min(count, states / 2 + (count - states / 2) / 4 * (count > states / 2)),
               states - 1);
}

// Returns the end of the features that it wrote.
static inline uint16_t *side_features(const Position *position, int side, uint16_t *features) {
    int holes = position->holes, first = side == position->side ? 0 : SIDE_FEATURES;
    Counts stones = (Counts)position->rows[side], to_store = position->holes - HOLE_NUMBERS;
    Counts is_full = stones >= HOLE_STATES;
    Counts states = (stones & ~is_full) | ((HOLE_STATES - 1) & is_full);
    states +=
        (int16_t)(first + HOLE_STATES * first_weighted_hole(holes)) + HOLE_STATES * (to_store - 1);
    states &= to_store > 0;
    memcpy(features, &states, sizeof states);
    features += holes;

    Counts sowings = -(stones > 0), hoard = stones & (stones < to_store), quiet = -(hoard > 0);
    *features++ = (uint16_t)(first + FIRST_ROW_FEATURE + coarsened(sum_of(&stones), ROW_STATES));
    *features++ = (uint16_t)(first + FIRST_QUIET_FEATURE + 8 * min(sum_of(&quiet), 7) +
                             min(sum_of(&sowings) - sum_of(&quiet), 7));
    *features++ = (uint16_t)(first + FIRST_HOARD_FEATURE + coarsened(sum_of(&hoard), HOARD_STATES));
    *features++ = (uint16_t)(first + FIRST_CAPTURE_FEATURE +
                             coarsened(best_capture(position, side), CAPTURE_STATES));
    return features;
}

static inline int position_features(const Position *position, uint16_t features[SLOTS]) {
    uint16_t *end = side_features(position, position->side, features);
    end = side_features(position, !position->side, end);
    *end++ = (uint16_t)(2 * SIDE_FEATURES + position->holes - 1);
    return (int)(end - features);
}

static inline int sowing_kind(const Position *position, int hole) {
    int holes = position->holes, last = hole + position->rows[position->side][hole];
    int captured = captured_by(position, position->side, hole);
    if (captured > 0)
        return KIND_CAPTURE + (captured > 1) + (captured > 3) + (captured > 7);
    if (last == holes || last == 3 * holes + 1)
        return KIND_EXTRA_TURN;
    return last < holes ? KIND_QUIET : last <= 2 * holes ? KIND_FEEDS : KIND_WRAPS;
}

// The net is not taught the swap, and rates it as it would an extra turn.
static inline void move_features(const Position *position, const RatedMove *moves, int count,
                                 MoveFeature features[][MOVE_SLOTS]) {
    for (int i = 0; i < count; i++) {
        int hole = moves[i].move;
        features[i][0] = (uint8_t)(hole == SWAP ? 0 : position->holes - 1 - hole);
        features[i][1] = (uint8_t)(hole == SWAP ? KIND_EXTRA_TURN : sowing_kind(position, hole));
    }
}
