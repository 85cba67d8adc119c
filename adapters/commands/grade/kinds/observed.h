// What all of a program's tests have shown of its time and its searches.
#pragma once

#include "adapters/commands/grade/cases/case.h"
#include "adapters/commands/grade/exam.h"
#include "adapters/core/game/seats/seat.h"

// Start from {0}.
typedef struct {
    int64_t moves, finished_games;

    // Only of games in which it was told the course's limit.
    struct {
        int64_t games, moves, late_moves;
        double slowest_ms, longest_game_ms;
        Case slowest;
        const Exam *exam; // whose rules that position has
    } timed;

    // The largest search that it reported, among those that can be checked quickly.
    struct {
        char *fen;
        int64_t depth, nodes;
    } search;
} Observed;

// Takes the seat's answer to its last request.
void observe_search(Observed *observed, const Seat *seat);

// A move took so long, by a program that was `told` a time control.
void observe_time(Observed *observed, const Exam *exam, const Situation *situation,
                  const TimeControl *told, const TimeControl *course, double ms);

// Compares the reported search with the whole tree. Returns a clause for the caller to free, which
// is "" if the program reports nothing.
char *observed_pruning(const Observed *observed, const Exam *exam);

void observed_free(Observed *observed);
