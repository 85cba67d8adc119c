// Ends a game early when the engines' scores agree on its result.
#pragma once

#include "protocol/message.h"

// {0} never adjudicates. Scores are in cp, and a count is of one side's moves in a row.
typedef struct {
    int64_t resign_count,
        resign_score;               // a side resigns after so many scores of -resign_score or less
    bool two_sided;                 // and only if the other side has agreed for as long
    int64_t draw_count, draw_score; // a draw after so many scores within draw_score of 0, from both
    int64_t draw_after;             // but not before each side has made so many moves
} Adjudication;

// For each side, how many of its latest scores were of each kind. Start from {0}.
typedef struct {
    int64_t losing[2], winning[2], level[2];
} Streaks;

void streaks_add(Streaks *streaks, const Adjudication *rules, int side, const Info *info);

// RESULT_NONE if the game goes on.
Result adjudicate(const Streaks *streaks, const Adjudication *rules, size_t plies);
