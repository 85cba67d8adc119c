// Hex games out of files, which may hold SGF or the arena's records. Each is replayed by the
// referee.
#pragma once

#include "adapters/game/referee.h"
#include "adapters/hex/sgf/game.h"

typedef struct {
    HexGame *at;
    size_t count;
    bool any_from_sgf;
} HexGames;

bool hex_games_read(HexGames *games, const char *path, Referee *referee, Error *error);
void hex_games_free(HexGames *games);
