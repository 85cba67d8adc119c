// Reads a file of openings: one to a line, PGN, or in a format of the game's own, such as SGF.
#pragma once

#include "protocol/base/pairs.h"

// Adds each opening as a value of one line, for position_from_text, with its place as the origin.
// PGN is also known by a tag on its first line.
bool opening_file_read(const char *path, const char *game, bool is_pgn, Pairs *openings,
                       Error *error);
