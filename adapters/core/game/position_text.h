// A position as people write it on one line, such as a line of an opening file.
#pragma once

#include "adapters/core/game/referee.h"

// Sets the referee to the position, which may be a finished game. The text is a fen, a list of
// moves from `start`, a fen and then moves, whatever may follow `position`, or a line in one of the
// game's own formats. EPD fields and a comment after ';' or '#' are ignored. A NULL `start` is the
// game's start position. This waits for the referee.
bool position_from_text(Referee *referee, const char *game, const char *start, const char *text,
                        Error *error);
