// A position from alpha-beta self-play, and what the search made of it. A run needs millions, so
// they are kept as they lie in memory: a change to the game's Position spoils a run's samples.
#pragma once

#include "engines/core/game.h"

typedef struct {
    float value; // for the mover: the final margin, or else from -1 for a loss to 1 for a win
    Move best;
    Position position;
} Sample;

#define MATCH_SEARCH alphabeta_search
#define SAMPLE_WRITE_FEN(out, sample) position_write(out, &(sample)->position)

// Turns a stored sample into one to learn from. A game with features of its own supplies it.
void prepare_sample(Sample *sample, Random *random);
