// The trainer of Hex's net. Players and a learner run side by side, and meet in a folder: players
// append to `samples`, and the learner replaces `net` and `learnt`. Any of them may be stopped and
// run again.
#pragma once

#include "nn/net.h"

enum { TARGET_MOVES = 32 };

// A position, and what a search made of it.
typedef struct {
    uint32_t rows[2][MAX_SIZE];
    uint8_t size, side;
    float chance;
    Move moves[TARGET_MOVES];
    float shares[TARGET_MOVES]; // 0 where there is no move
} Sample;

typedef NET_PARAMETERS(float) Model;

static inline float *numbers_of(Model *model) {
    return (float *)model;
}

// main.c
bool file_read(const char *name, void *data, size_t size);
void file_replace(const char *name, const void *data, size_t size);
int64_t samples_stored(void);

static inline float random_fraction(Random *random) {
    return ((float)(random_next(random) >> 41) + 0.5F) / (1 << 23);
}

// selfplay.c: plays until that many samples are stored.
void self_play(int64_t samples, int effort);

// learn.c: follows the players up to that many samples; `settle` then lets the rate fall to
// nothing.
void learn(int64_t samples, int reuse);
void settle(int64_t steps);

// gradient.c
typedef struct {
    double policy, value;
} Loss;

void model_round(const Model *source, Parameters *parameters);

// Sets the model whose slope `add_gradient` measures.
void gradient_prepare(const Model *model);

// `turned` rotates the board by half a turn, which changes nothing about the game.
void add_gradient(const Sample *sample, bool turned, Model *gradient, Loss *loss);
