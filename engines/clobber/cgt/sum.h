// A position as a sum of independent games, from the side of the mover, who is Left. Groups of one
// colour are dead and dropped. Small groups are replaced by their values: zeros vanish, opposites
// cancel, and ups and nimbers are added up. Only the large groups remain as stones.
#pragma once

#include "cgt/tablebase.h"
#include "engines/core/mcts/hooks.h"

// A value that is not ups and a nimber takes four stones and a gap.
enum { MOST_PARTS = 32 };

// Stands for any move in a small group.
enum { SMALL_MOVE = MOVE_SPACE };

typedef struct {
    Position large; // White is the mover
    int16_t ups;
    uint8_t star, part_count, large_count;
    Move move; // that made it an option of another sum, or SMALL_MOVE
    CanonicalForm parts[MOST_PARTS];
} Sum;

static inline Cells all_stones(const Position *position) {
    return position->stones[WHITE] | position->stones[BLACK];
}

// The flood fill below, for stones that fit one word, where it is three times as fast.
static inline uint64_t narrow_group(const Position *board, uint64_t seed, uint64_t stones) {
    uint64_t has_east = (uint64_t)board->has_east;
    for (uint64_t before = 0; seed != before && seed != stones;) {
        before = seed;
        seed |= ((seed >> 1 & has_east) | (seed & has_east) << 1) & stones;
        seed |= (seed >> board->cols | seed << board->cols) & stones;
    }
    return seed;
}

// The group of `stones` that holds the seed.
static inline Cells group_holding(const Position *board, Cells seed, Cells stones) {
    if (stones >> 64 == 0)
        return narrow_group(board, (uint64_t)seed, (uint64_t)stones);
    for (Cells before = 0; seed != before;) {
        before = seed;
        seed |= next_to(board, seed) & stones;
    }
    return seed;
}

// With White as the mover.
static inline Position seen_by_mover(const Position *position) {
    Position board = *position;
    board.stones[WHITE] = position->stones[position->side];
    board.stones[BLACK] = position->stones[!position->side];
    board.side = WHITE;
    return board;
}

Sum sum_of(const Position *position);

// Of the groups that those stones of `board` form.
Sum sum_of_stones(const Position *board, Cells stones);

// The same game, with the other side to move.
void sum_turn(Sum *turned, const Sum *sum);

// Lists the mover's options, each turned for the other side, and returns how many it has listed.
// It may stop early, at one that is lost by its value: that option is then the last.
int sum_options(const Sum *sum, Sum *children);
int sum_count_options(const Sum *sum);

// What values, outcome classes and atomic weights say of a sum with no large group.
Verdict sum_verdict(const Sum *sum);

// Twice the likely atomic weight of all but the large groups.
int sum_weight(const Sum *sum);

TTKey sum_key(const Sum *sum);
