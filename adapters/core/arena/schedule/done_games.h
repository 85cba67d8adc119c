// The games that a record file holds already, and the index that each further game gets. A game is
// known by its round and its players, so the schedule may have changed since.
#pragma once

#include "adapters/core/arena/schedule/schedule.h"
#include "adapters/core/io/keymap.h"

// Start from {0}.
typedef struct {
    KeyMap games;
    KeyMap halves;  // the index of each game whose pair lacks its other game
    bool renumbers; // the schedule's own indices may be taken
    int64_t next_index;
} DoneGames;

// Returns false if that game was there already.
bool done_games_add(DoneGames *done, const Schedule *schedule, const Fixture *fixture);

// Keeps an index from being given out again.
void done_games_reserve(DoneGames *done, int64_t index);

// Whether a game of the schedule is still to be played. If so, this may change its index.
bool done_games_claim(DoneGames *done, const Schedule *schedule, Fixture *fixture);

void done_games_free(DoneGames *done);
