// Saved games. A file holds records as a match writes them; an unfinished game's result is "none".
#pragma once

#include "adapters/core/game/game.h"
#include "adapters/core/game/line.h"

typedef struct {
    GameLine line;
    bool is_record;      // a record has all its rules; SGF or a link may lack some
    bool is_one_line;    // of text, which may be anything until the referee has seen it
    bool fills_the_file; // so a later save may replace the file
} SavedGame;

// Game `number` of the file, from 1; or with 0 its last. Besides records, the file may be in any of
// the game's formats. Call line_free whatever the outcome.
bool saved_read(const char *path, int64_t number, const char *game, Words rule_names,
                SavedGame *saved, Error *error);

// The file is written whole or not at all. One that exists is kept, unless `replace` is set.
bool saved_write(const char *path, const GameLine *line, const GameLoop *game, bool replace,
                 Error *error);
