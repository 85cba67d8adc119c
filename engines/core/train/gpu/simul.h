// A simul: one thread plays many games at once, so that a GPU has many positions to judge together.
// Each game is a coroutine, which runs the ordinary search and sleeps whenever that needs the net.
#pragma once

#include "engines/core/train/selfplay.h"

typedef struct Simul Simul;

// Returns NULL, or the cause of a failure. No thread may be in simul_play.
const char *simul_set_net(const char *path, const char *design);

// A simul lasts as long as the process. `games` is even.
Simul *simul_new(int games);

// Starts a game. If that takes the last free table, it plays until one of the games is over, and
// writes that game's samples. Returns their number, or -1 if the fen is bad.
int simul_play(Simul *simul, const char *fen, const GamePlan *plan, Sample samples[MOST_SAMPLES]);
