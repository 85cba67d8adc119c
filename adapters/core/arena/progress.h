// What a running tournament prints: plain lines in a pipe; on a terminal, live standings and a bar.
#pragma once

#include "adapters/core/arena/stats/standings.h"

typedef struct {
    const Standings *standings;
    int64_t total, done_before; // games to play in all, and those that an earlier run played
    const char *status;         // an extra line, such as the state of the SPRT; may be empty
    bool live;
    double started_at, drawn_at;
    int lines_drawn;
    // In a pipe: after how many games the score and the ratings are printed; 0 for never.
    int64_t score_interval, rating_interval;
} Progress;

Progress progress_start(const Standings *standings, int64_t total, const char *status);

// Call after the record has been added to the standings.
void progress_game(Progress *progress, const Record *record);

// Removes the live display, so that other text can be printed.
void progress_erase(Progress *progress);
