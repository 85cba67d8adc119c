// Kalah's evaluation. Scores are in hundredths of a stone of the final margin.
#pragma once

#include "rules.h"

// The first five are the mover's count less the opponent's.
enum {
    TERM_STORE,       // stones in the store
    TERM_STONES,      // stones in the row, which go to the store if the game ends
    TERM_MOBILITY,    // holes that can be sown
    TERM_QUIET,       // sowings that stay in the row, and so give the opponent nothing
    TERM_HOARD,       // the stones of those sowings
    TERM_EXTRA_TURNS, // the mover's sowings that end in the store
    TERM_THEIR_TURNS, // the opponent's
    TERM_CAPTURE,     // the most stones that the mover can capture now
    TERM_TEMPO,       // 1, for having the move
    TERM_COUNT
};

// The stones that sowing this hole takes from the opponent's row.
static inline int captured_by(const Position *position, int side, int hole) {
    int holes = position->holes, lap = 2 * holes + 1;
    int stones = position->rows[side][hole], wraps = hole + stones >= lap;
    int last = hole + stones - (wraps ? lap : 0);
    int landing = min(last, holes - 1); // the test is without branches, which would be mispredicted
    bool lands_alone = (stones > 0) & (stones <= lap) & (last < holes) &
                       ((last == hole) | (position->rows[side][landing] == 0));
    return lands_alone * (position->rows[!side][holes - 1 - landing] + wraps);
}

static inline int best_capture(const Position *position, int side) {
    int most = 0;
    for (int hole = 0; hole < position->holes; hole++)
        most = max(most, captured_by(position, side, hole));
    return most;
}

typedef int16_t Counts __attribute__((vector_size(sizeof(Row))));
#define HOLE_NUMBERS ((Counts){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})

// Adds up the holes four at a time. No sum of stones comes near the limit of a lane.
static inline int sum_of(const Counts *counts) {
    Counts positive = *counts + MAX_STONES;
    uint64_t words[4];
    memcpy(words, &positive, sizeof words);
    uint64_t lanes = words[0] + words[1] + words[2] + words[3];
    return (int)(lanes * 0x0001000100010001 >> 48) - MAX_HOLES * MAX_STONES;
}

static inline void eval_terms(const Position *position, int terms[TERM_COUNT]) {
    Counts own = (Counts)position->rows[position->side];
    Counts other = (Counts)position->rows[!position->side];
    Counts to_store = position->holes - HOLE_NUMBERS;
    // A comparison gives -1 in each hole where it holds.
    Counts stones = own - other, mobility = (other > 0) - (own > 0);
    Counts hoard = (own & (own < to_store)) - (other & (other < to_store));
    Counts their_turns = -((other > 0) & (other == to_store));
    Counts quiet = ((other > 0) & (other < to_store)) - ((own > 0) & (own < to_store));
    Counts extra_turns = -((own > 0) & (own == to_store));
    terms[TERM_STORE] = position_margin(position);
    terms[TERM_STONES] = sum_of(&stones);
    terms[TERM_MOBILITY] = sum_of(&mobility);
    terms[TERM_QUIET] = sum_of(&quiet);
    terms[TERM_HOARD] = sum_of(&hoard);
    terms[TERM_EXTRA_TURNS] = sum_of(&extra_turns);
    terms[TERM_THEIR_TURNS] = sum_of(&their_turns);
    terms[TERM_CAPTURE] = best_capture(position, position->side);
    terms[TERM_TEMPO] = 1;
}
