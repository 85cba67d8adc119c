// The options of every engine, followed by the game's own.
#pragma once

#include "engines/core/search/search.h"

typedef struct {
    int agent, heuristic, level, hash, threads, multipv, ponder, own_book, move_overhead, seed;
    char *weights;
    Memory memory;   // follows `hash`
    Random random;   // follows `seed`
    Option *options; // that change them
    size_t option_count;
} Settings;

extern Settings settings;

// Gives every setting its default.
void settings_init(void);

bool settings_set(const char *name, const char *value, Error *error);

// The agent that the settings choose for this question.
const Agent *settings_agent(const Position *position, bool solve);

// The chosen Heuristic, with any Weights in place of its own. Valid until an option changes.
const Heuristic *settings_heuristic(void);

// weights.c: sets the weights of the terms that the text names. NULL names none.
bool weights_parse(const char *text, int weights[TERM_COUNT], Error *error);
