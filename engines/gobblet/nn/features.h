// What Gobblet's net sees: every pile with its hidden pieces, both reserves, and the ten lines.
#pragma once

#include "rules.h"

enum { NNUE_WIDTH = 128, NNUE_HIDDEN = 32, SLOTS = 32, MOVE_SLOTS = 3 };

// A pile has, of each size, no piece, the mover's or the opponent's. A line has, for each side, a
// count of visible pieces and of the largest ones. A reserve is three heights in any order.
enum { PILE_STATES = 3 * 3 * 3 * 3, LINE_COUNT = 10, LINE_STATES = 10 * 10, RESERVE_STATES = 35 };
enum {
    FIRST_LINE_FEATURE = CELLS * PILE_STATES,
    FIRST_RESERVE_FEATURE = FIRST_LINE_FEATURE + LINE_COUNT * LINE_STATES,
    FEATURES = FIRST_RESERVE_FEATURE + 2 * RESERVE_STATES
};

typedef uint8_t MoveFeature;

// A move has a source, which is a cell or a size in reserve; a size and a target; and a kind.
enum {
    FIRST_TARGET_FEATURE = CELLS + SIZES,
    FIRST_KIND_FEATURE = FIRST_TARGET_FEATURE + SIZES * CELLS,
    MOVE_FEATURES = FIRST_KIND_FEATURE + 2 * 2 * 3
};

#define LANE_NUMBERS ((Lanes){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})

static inline void pile_features(const Position *position, uint16_t features[CELLS]) {
    const Cells *own = position->pieces[position->side], *other = position->pieces[!position->side];
    Lanes cell = 1 << LANE_NUMBERS, states = {0};
    for (int size = SIZES - 1; size >= 0; size--)
        states = 3 * states + ((Lanes)((cell & own[size]) != 0) & 1) +
                 ((Lanes)((cell & other[size]) != 0) & 2);
    states += PILE_STATES * LANE_NUMBERS;
    memcpy(features, &states, sizeof states);
}

// How many of `cells` each line holds, up to 3.
static inline void count_on_lines(Cells cells, Lanes *counts) {
    Lanes one = LINES & cells, two = one & (one - 1), three = two & (two - 1);
    *counts = (Lanes)(-(one != 0) - (two != 0) - (three != 0)); // a comparison gives -1 if it holds
}

// Fills the lanes beyond the last line too, with zeros.
static inline void line_features(const Position *position, uint16_t features[CELLS]) {
    Lanes states = {0}, visible, largest;
    for (int i = 0; i < 2; i++) {
        count_on_lines(position->visible[position->side ^ i], &visible);
        count_on_lines(position->pieces[position->side ^ i][SIZES - 1], &largest);
        states = 10 * states + visible * (visible + 1) / 2 + largest; // largest <= visible
    }
    states = (FIRST_LINE_FEATURE + LINE_STATES * LANE_NUMBERS + states) & (Lanes)(LINES != 0);
    memcpy(features, &states, sizeof states);
}

// Numbers the sorted heights by the combinatorial number system.
static inline int reserve_state(const uint8_t stacks[STACKS]) {
    int low = min(stacks[0], min(stacks[1], stacks[2]));
    int high = max(stacks[0], max(stacks[1], stacks[2]));
    int middle = stacks[0] + stacks[1] + stacks[2] - low - high;
    return low + middle * (middle + 1) / 2 + high * (high + 1) * (high + 2) / 6;
}

static inline int position_features(const Position *position, uint16_t features[SLOTS]) {
    pile_features(position, features);
    line_features(position, features + CELLS);
    for (int i = 0; i < 2; i++)
        features[CELLS + LINE_COUNT + i] =
            (uint16_t)(FIRST_RESERVE_FEATURE + i * RESERVE_STATES +
                       reserve_state(position->stacks[position->side ^ i]));
    return CELLS + LINE_COUNT + 2;
}

// A move's kind says whether it makes three in a line, whether the piece is on the board already,
// and whose piece it covers. Moves from one source come together, and share some work.
static inline void move_features(const Position *position, const RatedMove *moves, int count,
                                 MoveFeature features[][MOVE_SLOTS]) {
    Cells own = position->visible[position->side], other = position->visible[!position->side];
    for (int i = 0; i < count;) {
        int source = moves[i].move / CELLS, size = size_at_source(position, source);
        bool on_board = source < CELLS;
        Cells staying = own & (Cells) ~(1U << source), threes = lines_of_two(staying) & ~staying;
        for (; i < count && moves[i].move / CELLS == source; i++) {
            int target = moves[i].move % CELLS;
            int covers = (own >> target & 1) + 2 * (other >> target & 1);
            features[i][0] = (uint8_t)(on_board ? source : CELLS + size);
            features[i][1] = (uint8_t)(FIRST_TARGET_FEATURE + CELLS * size + target);
            features[i][2] =
                (uint8_t)(FIRST_KIND_FEATURE + (threes >> target & 1) + 2 * on_board + 4 * covers);
        }
    }
}
