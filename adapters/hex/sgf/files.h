// Hex games out of files, in any format. Each is replayed by the referee.
#pragma once

#include "adapters/core/game/referee.h"
#include "adapters/hex/sgf/game.h"

typedef struct {
    HexGame game;
    const char *path;
    size_t number; // within its file, from 1
    int line;
    char *problem; // why it could not be read, or NULL
    Words warnings;
} FiledGame;

typedef struct {
    FiledGame *at;
    size_t count;
    bool any_from_sgf;
} HexGames;

// Adds at least one game, if only to hold a problem. Fails if the file cannot be read at all.
bool hex_games_read(HexGames *games, const char *path, Referee *referee, Error *error);
void hex_games_free(HexGames *games);
