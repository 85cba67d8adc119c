// Watches a match for signs that its results mean less than they seem to.
#pragma once

#include "adapters/core/game/game.h"
#include "adapters/core/io/keymap.h"

// Start from {0}.
typedef struct {
    KeyMap plays;
    int64_t replays; // games that repeated an earlier one move for move
    int64_t starved; // games lost on time by an engine that was short of CPU
    bool load_noticed;
} Warnings;

// Returns true, with a warning to print, the first time that each sign is seen.
bool warnings_check_replay(Warnings *warnings, const Record *record, Error *warning);
bool warnings_check_load(Warnings *warnings, const GameLoop *game, Error *warning);

void warnings_write_summary(const Warnings *warnings);
