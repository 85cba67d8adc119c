// Saved games. A file holds records as a match writes them; an unfinished game's result is "none".
#pragma once

#include "adapters/game/game.h"
#include "adapters/game/line.h"

// Game `number` of the file, from 1; or with 0 its last. `*count` is how many were read.
bool saved_read(const char *path, int64_t number, Words rule_names, Line *line, int64_t *count,
                Error *error);

// The file is written whole or not at all. One that exists is kept, unless `replace` is set.
bool saved_write(const char *path, const Line *line, const Game *game, bool replace, Error *error);
