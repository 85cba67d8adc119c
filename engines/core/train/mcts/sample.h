// A position from self-play, and what the search made of it. A run's folder keeps these.
#pragma once

#include "engines/core/search/search.h"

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

#define MATCH_SEARCH mcts_search
#define SAMPLE_WRITE_FEN(out, sample) fputs((sample)->fen, out)

// gumbel.c: sets the search's best move and the sample's targets. Returns the mover's chance after
// that move, which may be below the sample's: moves are chosen with some luck, to explore.
float gumbel_search(Search *search, int nodes, Sample *sample);
