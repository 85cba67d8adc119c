// Decides which game of a tournament starts next.
#pragma once

#include "adapters/core/arena/schedule/done_games.h"
#include "adapters/core/arena/schedule/swiss.h"

typedef struct {
    const Schedule *schedule;
    Swiss *swiss;         // makes the pairings, or is NULL
    DoneGames *done;      // left out, as are
    const KeyMap *played; // these indices
    void *context;
    bool (*can_start)(void *context, const Fixture *fixture);
    int64_t next_index;

    // The caller keeps these up to date.
    int running;  // games
    bool closing; // no more pairs are to be begun

    Fixture *postponed; // games that could not start; the caller frees them
    size_t postponed_count;
} GameQueue;

// Takes the first game that is due and can start now, if there is one.
bool game_queue_take(GameQueue *queue, Fixture *fixture);
