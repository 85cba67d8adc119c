// The net's inputs for a game with an observation: a feature for each state of each of its numbers,
// and for each move. Each side to move has features of its own, so the net is always the mover's,
// however the game describes its board.
#pragma once

#include "engines/core/game.h"

#ifndef NNUE_WIDTH
#define NNUE_WIDTH 256
#endif

#ifndef NNUE_HIDDEN
#define NNUE_HIDDEN 32
#endif

enum {
    SLOTS = OBSERVATION_BYTES,
    SIDE_FEATURES = OBSERVATION_SIZE * OBSERVATION_STATES,
    FEATURES = 2 * SIDE_FEATURES
};

// Too many moves to learn one by one are taken as two digits. By default their base is the square
// root of MOVE_SPACE, so that for `cells * from + to` they are the two cells.
#ifndef MOVE_BASE
#define ROOT_STEP(guess) (((guess) + MOVE_SPACE / (guess) + 1) / 2) // Newton's method, from above
enum { ROOT_GUESS = ROOT_STEP(ROOT_STEP(ROOT_STEP(256))) };
enum { ROOT_ABOVE = ROOT_STEP(ROOT_STEP(ROOT_STEP(ROOT_GUESS))) };
enum { MOVE_BASE = ROOT_ABOVE - (ROOT_ABOVE * ROOT_ABOVE > MOVE_SPACE) };
#endif

enum {
    MOVE_SLOTS = MOVE_SPACE <= 512 ? 1 : 2,
    SIDE_MOVE_FEATURES =
        MOVE_SLOTS == 1 ? MOVE_SPACE : MOVE_BASE + (MOVE_SPACE - 1) / MOVE_BASE + 1,
    MOVE_FEATURES = (2 * SIDE_MOVE_FEATURES + 3) / 4 * 4
};

typedef uint16_t MoveFeature;

// Ends the program, with a message for the game's author.
_Noreturn void refuse_observation(const Observation *observation);

static inline int position_features(const Position *position, uint16_t features[SLOTS]) {
    typedef uint8_t States __attribute__((vector_size(16)));
    typedef uint16_t Features __attribute__((vector_size(32)));
    const Features lanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    Observation observation;
    observe(position, &observation);
    States states, too_high = {0};
    uint16_t first = (uint16_t)(position_side(position) * SIDE_FEATURES);
    for (int i = 0; i < SLOTS; i += sizeof states) {
        memcpy(&states, observation.states + i, sizeof states);
        too_high |= (States)(states > OBSERVATION_STATES - 1);
        Features slots = lanes + (uint16_t)i;
        Features found = first + slots * OBSERVATION_STATES;
        found += __builtin_convertvector(states, Features);
        found &= (Features)(slots < OBSERVATION_SIZE);
        memcpy(features + i, &found, sizeof found);
    }
    uint64_t halves[2];
    memcpy(halves, &too_high, sizeof halves);
    if (halves[0] | halves[1])
        refuse_observation(&observation);
    return OBSERVATION_SIZE;
}

static inline void move_features(const Position *position, const RatedMove *moves, int count,
                                 MoveFeature features[][MOVE_SLOTS]) {
    int first = position_side(position) * SIDE_MOVE_FEATURES;
    for (int i = 0; i < count; i++) {
        Move move = moves[i].move;
        features[i][MOVE_SLOTS - 1] = (MoveFeature)(first + MOVE_BASE + move / MOVE_BASE);
        features[i][0] = (MoveFeature)(first + (MOVE_SLOTS == 1 ? move : move % MOVE_BASE));
    }
}
