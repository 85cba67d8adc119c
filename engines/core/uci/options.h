// The options of every engine, followed by the game's own.
#pragma once

#include "engines/core/search/level.h"

typedef struct {
    int agent, heuristic, level, hash, threads, multipv, ponder, own_book, move_overhead, seed;
    char *weights;
    Memory memory; // follows `hash`
    Random random; // follows `seed`
} Settings;

extern Settings settings;

// Gives every setting its default, and returns the options that change them.
const Option *settings_init(size_t *count);

// Whether what earlier searches learnt is still true after this option has changed.
bool option_keeps_knowledge(const Option *option);

// The agent that the settings choose for this question.
const Agent *settings_agent(const Position *position, bool solve);

// The chosen Heuristic, with any Weights in place of its own. Valid until an option changes.
const Heuristic *settings_heuristic(void);
