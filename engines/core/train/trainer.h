// A game's trainer: a library with its whole engine. scripts/training calls trainer.c, match.c, and
// the `trainer_encode` of the game's kind of net.
#pragma once

#include "engines/core/search/search.h"

// engines/core/train has a folder for each search, with its sample.h and its selfplay.c. A game's
// trainer is built with one of them.
#include "sample.h"

enum { MOST_SAMPLES = 512, LONGEST_OPENING = 64, LONGEST_GAME = 400 };

// An opening of any length up to two thirds of a random game, which suits a game of any size.
enum { ANY_PLIES = -1 };

typedef struct {
    const char *fen;
    uint64_t seed;
    int random_plies; // of the opening
    int draws;        // the opening is the evenest of up to so many
    int nodes;        // for each move
} GamePlan;

// Returns the number of samples, which start with the moves of the game, in order. Several threads
// may play at once.
int selfplay_game(const Position *start, const GamePlan *plan, Sample samples[MOST_SAMPLES]);

// How far the net finds the position from even, on any scale.
float selfplay_imbalance(const Position *position);

// opening.c: plays random moves on from line[0], and returns how many.
int play_opening(Position line[LONGEST_OPENING + 1], const GamePlan *plan, Random *random);

static inline Memory memory_for(int megabytes) {
    Memory memory = {0};
    memory_resize(&memory, megabytes, &(Error){0});
    must_exist(memory.base);
    return memory;
}

// A function that returns an int may return FAILED, and leave the cause in its thread's `failure`.
enum { FAILED = -1, FEN_SIZE = 4096 };
extern _Thread_local Error failure;

bool trainer_parse(const char *fen, Position *position);
