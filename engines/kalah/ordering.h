// Move ordering for the exact solver: the move to try first is one that is likely to reach the
// target, and cheap to prove.
#pragma once

#include "packed.h"

// A node's height is its stones beyond the tablebase's. A higher one has a larger subtree, which
// pays for the playing search's net: first for one run of its policy, then for a value of every
// move.
enum { POLICY_FROM_HEIGHT = 4, VALUE_FROM_HEIGHT = 12 };

// A 1 in each byte that is not zero.
static inline uint64_t filled(uint64_t row) {
    const uint64_t high = 0x80 * EVERY_BYTE;
    return ((((row & ~high) + ~high) | row) & high) >> 7;
}

// A quick guess at how small a move's proof is. It favours a move that gains stones, keeps sowings
// that stay in the row, and leaves the opponent few moves and no extra turn. The weights were tuned
// to minimise nodes on mid-game positions.
static inline int rate_by_formula(const Sowing *sowing, int hole, int holes) {
    if (sowing->again) // the opponent gets no choice, so the proof stays small
        return 60 + hole;
    uint64_t mine = sowing->next.other, theirs = sowing->next.own;
    uint64_t to_store = 0x0102030405060708ULL >> 8 * (PACKED_HOLES - holes),
             high = 0x80 * EVERY_BYTE;
    uint64_t my_quiet = filled(mine) & ~((mine | high) - to_store) >> 7;
    uint64_t their_quiet = filled(theirs) & ~((theirs | high) - to_store) >> 7;
    int given = row_total(theirs & ~(their_quiet * 255)) - row_total(mine & ~(my_quiet * 255));
    return 8 * sowing->gain + given + 2 * (hole + row_total(filled(mine) + my_quiet)) -
           6 * row_total(filled(theirs)) + 4 * row_total(filled(theirs ^ to_store));
}

// The policy's liking for each hole, in the formula's units: to be added to it.
void rate_by_policy(Packed rows, int holes, int ratings[PACKED_HOLES]);

// The formula, and the margin that the net expects. In a larger subtree it looks further ahead.
int rate_by_value(const Sowing *sowing, int hole, int holes, int height);
