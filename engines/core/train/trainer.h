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

extern const int trainer_sample_bytes;
