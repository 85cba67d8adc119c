// Saved games. A file holds records as a match writes them; an unfinished game's result is "none".
#pragma once

#include "adapters/game/line.h"

// Game `number` of the file, from 1; or with 0 its last. `*count` is how many were read.
bool saved_read(const char *path, int64_t number, Words rule_names, Line *line, int64_t *count,
                Error *error);

// A new record with the line's game and rules, for the caller to add the outcome.
json_t *saved_record(const Line *line, const char *p1, const char *p2);

// The file is written whole or not at all. One that exists is kept, unless `replace` is set.
bool saved_write(const char *path, const json_t *record, bool replace, Error *error);
