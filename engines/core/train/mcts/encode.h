// Turns samples of MCTS self-play into what a learner needs.
#pragma once

#include "engines/core/train/selfplay.h"

// The net's inputs and its moves' targets for each sample, in a random one of its symmetries. The
// samples must be of one size of board. `targets` starts as zeros, and has room for `moves_each`.
// Returns false if a fen is bad.
bool trainer_encode(const Sample *samples, int count, uint64_t seed, uint8_t *inputs,
                    MoveTarget *targets, int moves_each);

// The game's train/ folder supplies this. It returns the end of the inputs that it wrote.
uint8_t *encode_sample(const Position *position, const Sample *sample, Random *random,
                       uint8_t *inputs, MoveTarget *targets);
