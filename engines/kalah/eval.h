// Kalah's evaluation. Scores are in hundredths of a stone of the final margin.
#pragma once

#include "rules.h"

// Each but the last two is the mover's count less the opponent's.
enum {
    TERM_STORE,       // stones in the store
    TERM_STONES,      // stones in the row, which go to the store if the game ends
    TERM_MOBILITY,    // holes that can be sown
    TERM_QUIET,       // sowings that stay in the row, and so give the opponent nothing
    TERM_EXTRA_TURNS, // the mover's sowings that end in the store
    TERM_TEMPO,       // 1, for having the move
    TERM_COUNT
};

static inline void eval_terms(const Position *position, int terms[TERM_COUNT]) {
    typedef int16_t Counts __attribute__((vector_size(sizeof(Row))));
    const Counts index = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    Counts own = (Counts)position->rows[position->side];
    Counts other = (Counts)position->rows[!position->side];
    Counts to_store = position->holes - index;
    // A comparison gives -1 in each hole where it holds.
    Counts stones = own - other, mobility = (other > 0) - (own > 0);
    Counts quiet = ((other > 0) & (other < to_store)) - ((own > 0) & (own < to_store));
    Counts extra_turns = -((own > 0) & (own == to_store));
    int16_t sums[4] = {0};
    for (int hole = 0; hole < MAX_HOLES; hole++) {
        sums[0] = (int16_t)(sums[0] + stones[hole]);
        sums[1] = (int16_t)(sums[1] + mobility[hole]);
        sums[2] = (int16_t)(sums[2] + quiet[hole]);
        sums[3] = (int16_t)(sums[3] + extra_turns[hole]);
    }
    terms[TERM_STORE] = position_margin(position);
    terms[TERM_STONES] = sums[0];
    terms[TERM_MOBILITY] = sums[1];
    terms[TERM_QUIET] = sums[2];
    terms[TERM_EXTRA_TURNS] = sums[3];
    terms[TERM_TEMPO] = 1;
}
