// The one header that the rules.h of a game with an observation needs.
#pragma once

#include <string.h>

#include "engines/core/types.h"

// A position's link to the earlier ones of its game, which the core keeps for DRAW_BY_REPETITION.
typedef struct RepetitionHistory {
    const struct RepetitionHistory *previous; // NULL at the start, where all else is 0 too
    uint64_t key, previous_key;
    uint64_t near_draws;      // the sum of the keys that may soon give a draw
    int repeats, cycle_plies; // how often the position has occurred before, and how recently
} RepetitionHistory;

// Adds `state` to each of 64 numbers of an observation whose bit is set.
static inline void observe_bits(uint8_t *states, uint64_t bits, int state) {
    typedef uint8_t Cells __attribute__((vector_size(16)));
    typedef uint64_t Halves __attribute__((vector_size(16)));
    const uint64_t each_byte = 0x0101010101010101, own_bit = 0x8040201008040201;
    for (int first = 0; first < 64; first += 16) {
        Halves copies = {(bits >> first & 0xFF) * each_byte,
                         (bits >> first >> 8 & 0xFF) * each_byte};
        Cells cells;
        memcpy(&cells, states + first, sizeof cells);
        cells += (Cells)((Cells)(copies & own_bit) != 0) & (uint8_t)state;
        memcpy(states + first, &cells, sizeof cells);
    }
}
