// The position that each round starts from. It depends only on the settings and the round's number,
// so shards and resumed matches agree.
#pragma once

#include "adapters/core/game/referee.h"

typedef struct {
    char *start; // the referee's fen
    Words moves;
    int64_t board_seed; // or NO_LIMIT
} Opening;

typedef struct {
    const char *referee;
    const Pairs *rules;
    const char *file; // if NULL, `plies` random moves
    int64_t plies, seed;
    const char *start; // optional: a fen in place of the game's start position
    const char *game;  // needed for a file

    // Optional, for a file.
    bool is_pgn, shuffled;
    int64_t skipped;    // so many openings from its start come last
    int64_t most_plies; // longer openings are cut short
} OpeningSource;

typedef struct Openings Openings;

// Also shows whether the referee starts and accepts the rules. Returns NULL on failure.
Openings *openings_open(const OpeningSource *source, Error *error);
void openings_close(Openings *openings);

// Valid until the next call. Returns NULL on failure.
const Opening *openings_get(Openings *openings, int64_t round, Error *error);

// Adds what decides the openings: the lines of a file, and not its name.
void openings_describe(const Openings *openings, Pairs *setup);

// opening_file.c: adds each opening as a value of one line, for position_from_text, with its place
// as the origin. PGN is also known by a tag on its first line.
bool opening_file_read(const char *path, const char *game, bool is_pgn, Pairs *openings,
                       Error *error);
