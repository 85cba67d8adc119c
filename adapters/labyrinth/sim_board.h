// The Labyrinth assignment's board, as people write it.
#pragma once

#include "adapters/core/game/referee.h"
#include "adapters/core/sim/walk.h"

extern const Measure LABYRINTH_MEASURE;

// Whether the lines are a board alone, and not moves or a command.
bool maze_is_board(Words lines);

// Rows of symbols, or a fen. Returns a fen for the caller to free; the referee finds its faults.
char *maze_read(Words lines, Error *error);

// The board that the course would draw, by a referee that has started. NULL on an error.
char *maze_random(Referee *referee, int64_t seed, Error *error);
