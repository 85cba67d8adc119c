// One game of an engine against itself.
#pragma once

#include "engines/core/game.h"
#include "engines/core/train/sample.h"

typedef struct {
    uint64_t seed;
    int random_plies; // of the opening
    int nodes;        // for each move
} GamePlan;

enum { MOST_SAMPLES = 512 };

// Writes a sample for each move that was searched, and returns how many. Several threads may play
// at once.
int selfplay_game(const Position *start, const GamePlan *plan, Sample samples[MOST_SAMPLES]);
