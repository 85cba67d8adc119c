// Reads a file of openings: one to a line, PGN, or in a format of the game's own, such as SGF.
#pragma once

#include "protocol/base/base.h"

// Gets each opening as one line, for position_from_text.
typedef bool (*OnOpening)(void *context, const char *line, Error *error);

// An error names the file and the line. PGN is also known by a tag on its first line.
bool opening_file_read(const char *path, const char *game, bool is_pgn, OnOpening on_opening,
                       void *context, Error *error);
