// What scripts/training calls, in a library that holds the game's whole engine.
#pragma once

#include "engines/core/train/selfplay.h"

// A function that returns an int may return FAILED, and leave the cause in its thread's `failure`.
enum { FAILED = -1, FEN_SIZE = 4096 };
extern _Thread_local Error failure;
const char *trainer_error(void);

void trainer_init(void);
extern const int trainer_sample_bytes;

// No game may be in progress.
int trainer_set_rule(const char *name, const char *value);
int trainer_use_net(const char *path);

bool trainer_parse(const char *fen, Position *position);

// With no sample, it writes the start position.
int trainer_write_fen(const Sample *sample, char fen[FEN_SIZE]);

// Returns the number of samples.
int trainer_play(const GamePlan *plan, Sample samples[MOST_SAMPLES]);

// match.c: plays both sides of an opening against the `match_move` of another copy of the library,
// which has another net. Returns this copy's half points.
typedef Move (*Mover)(const Position *position, int nodes, Memory *memory);
Move match_move(const Position *position, int nodes, Memory *memory);
int match_round(const char *fen, int nodes, Mover rival);

// Each kind of net also has a `trainer_encode(samples, count, seed, arrays...)`, which fills the
// arrays that its model in scripts/training learns from.
