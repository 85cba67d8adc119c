// A series of whole games, with the sides taken in turn: what `plays`, `time` and `beats` share.
#pragma once

#include "adapters/commands/grade/kinds/attempt.h"

typedef struct {
    Attempt attempt;
    GameLoop game;
    Seat *random, *opponent; // the second is the exam's
    Words opening;
    char *start;
    size_t index; // of the last game
    int played, wins, draws, losses;
    Step after_game;
} Series;

// Makes the exam's opponent from the test's `opponent`, or from `otherwise`, and tries it.
bool series_prepare(Exam *exam, const char *otherwise, size_t games, Error *error);

// Whether another of so many games is due. With `--case`, only that one is.
bool series_has_next(const Series *series, size_t games);
size_t series_next_index(const Series *series);

typedef enum { AGAINST_RANDOM, AGAINST_OPPONENT, AGAINST_OPPONENT_VARIED } Pairing;

// Plays the next game, and counts it. In a varied one, the first two moves are random.
void series_play(Series *series, Pairing pairing, Step after_game);

// Fails the test for the fault that ended the last game.
void series_fail_by_fault(Series *series);

void series_clear(Attempt *attempt);
