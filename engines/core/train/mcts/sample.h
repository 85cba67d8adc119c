// A position from self-play, and what the search made of it. A run's folder keeps these.
#pragma once

#include "engines/core/types.h"

enum { SAMPLE_FEN = 396, SAMPLE_MOVES = 24 };

typedef struct {
    float share;  // the policy target: how often it should be played; 0 if there is no such move
    float chance; // the mover's after it, or 0 if it was not searched
} MoveTarget;

typedef struct {
    char fen[SAMPLE_FEN];
    float chance; // the value target: how likely the mover is to win
    Move moves[SAMPLE_MOVES];
    MoveTarget targets[SAMPLE_MOVES];
} Sample;
