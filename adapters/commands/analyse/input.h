// Reads positions and games from files, has the referee check them, and adds them to a queue.
#pragma once

#include "adapters/core/analysis/queue.h"

// Fill in the first three.
typedef struct {
    const EngineSettings *settings;
    Queue *queue;
    bool lines_are_games; // a line with moves is a game, and not just the position after them

    Referee *referee;
    Pairs rules;      // of the referee and the queue: a record brings its own
    const char *name; // of the file that is being read
    bool stopped;
    int64_t skipped; // how many lines, games and files could not be read
} Input;

// "-" is standard input. What is bad is reported with its place, and skipped. Returns false if the
// queue has stopped.
bool input_read_file(Input *input, const char *path);

void input_close(Input *input);

// answers.c: adds the right moves that a test position's line gives to `best`.
bool answers_read(const char *text, const Situation *situation, Words *best, Error *error);
