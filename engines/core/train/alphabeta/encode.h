// Turns samples into what the learner needs. scripts/training/nnue_learner.py calls these.
#pragma once

#include "engines/core/nnue/nnue.h"
#include "engines/core/train/selfplay.h"

// The policy learns to pick the best move from among this many (a sampled softmax).
enum { CHOICES = 12 };

// The sizes that Python needs to know.
typedef struct {
    int sample_bytes, slots, features, move_slots, move_features, width, hidden, choices;
    int scored_by_margin;
} Layout;

extern const Layout LAYOUT;

// Each sample's features, and those of its best move and then of random others. Slots that are
// left over get FEATURES or MOVE_FEATURES. `values` gets what the net's value should be.
void trainer_encode(const Sample *samples, int count, uint64_t seed, int32_t features[][SLOTS],
                    uint8_t choices[][CHOICES][MOVE_SLOTS], float *values);

// Room for any fen.
enum { FEN_SIZE = 256 };

void trainer_write_fen(const Sample *sample, char fen[FEN_SIZE]);

// The game's train/ folder supplies this. It turns a stored sample into one to learn from.
void prepare_sample(Sample *sample, Random *random);
