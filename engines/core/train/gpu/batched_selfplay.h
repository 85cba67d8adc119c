// Batched self-play: one thread plays many games at once, so that a GPU evaluates them together.
// Each game is a coroutine, which runs the ordinary search and sleeps whenever that needs the net.
#pragma once

#include "engines/core/train/trainer.h"

typedef struct BatchedSelfplay BatchedSelfplay;

// Returns FAILED or 0. No thread may be in batched_play.
int batched_set_net(const char *path);

// It lasts as long as the process. `games` is even.
BatchedSelfplay *batched_new(int games);

// Starts a game. If that takes the last free slot, it plays until one of the games is over, and
// writes that game's samples. Returns their number, or FAILED if the fen is bad.
int batched_play(const GamePlan *plan, Sample samples[MOST_SAMPLES], BatchedSelfplay *batched);
