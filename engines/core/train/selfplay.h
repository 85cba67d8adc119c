// One game of an engine against itself.
#pragma once

#include "engines/core/game.h"

// engines/core/train has a folder for each search, with its sample.h and its selfplay.c. A game's
// trainer is built with one of them.
#include "sample.h"

typedef struct {
    uint64_t seed;
    int random_plies; // of the opening
    int nodes;        // for each move
} GamePlan;

enum { MOST_SAMPLES = 512 };

// Returns the number of samples, which start with the moves of the game, in order. Several threads
// may play at once.
int selfplay_game(const Position *start, const GamePlan *plan, Sample samples[MOST_SAMPLES]);
