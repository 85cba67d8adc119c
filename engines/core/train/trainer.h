// What scripts/training calls, in a library that holds the game's whole engine. The functions that
// return text return NULL, or the cause of a failure.
#pragma once

#include "engines/core/train/selfplay.h"

void trainer_init(void);

// As `setoption` does. No game may be in progress.
const char *trainer_set_option(const char *name, const char *value);

bool trainer_parse(const char *fen, Position *position);

// Returns the number of samples, or -1 if the fen is bad.
int trainer_play(const char *fen, const GamePlan *plan, Sample samples[MOST_SAMPLES]);

// The net's inputs and its moves' targets for each sample, in a random one of its symmetries. The
// samples must be of one size of board. `targets` starts as zeros, and has room for `moves_each`.
// Returns false if a fen is bad.
bool trainer_encode(const Sample *samples, int count, uint64_t seed, uint8_t *inputs,
                    MoveTarget *targets, int moves_each);

// The game's train/ folder supplies this. It returns the end of the inputs that it wrote.
uint8_t *encode_sample(const Position *position, const Sample *sample, Random *random,
                       uint8_t *inputs, MoveTarget *targets);
