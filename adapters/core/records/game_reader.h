// Reads games and positions out of a file or pasted text, whatever its format: records, one that a
// game registers, or lines as they follow `position`. No engine is asked, so moves may be illegal.
#pragma once

#include "adapters/core/records/game_format.h"
#include "config/textfile.h"

// `game` is the game that the caller expects, or NULL; a record or a link may be of another.
// Records and lines are handed over as they arrive, so the text may be large, or a pipe.
// Fails only if the text cannot be read or `on_game` fails. The error does not name the file.
bool games_read(TextFile *file, const char *game, OnFoundGame on_game, void *context, Error *error);
