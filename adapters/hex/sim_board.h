// The Hex assignment's board: a diamond with A1 at the bottom, letters rising to the left and
// numbers to the right. R is the engine's Black, and row r is the engine's row n + 1 - r.
#pragma once

#include <stdio.h>

#include "adapters/core/sim/walk.h"
#include "adapters/hex/stones.h"

enum { DIAMOND_MOST = HEX_MOST_SIZE, DIAMOND_DEFAULT = 5 };

extern const Measure HEX_MEASURE;

// Whether the lines are a picture or lists of tiles, and not a fen or moves.
bool diamond_is_board(Words lines);

// Each returns a fen with R to move, for the caller to free.
char *diamond_read(Words lines, Error *error); // a picture, or lists of tiles; NULL on an error
char *diamond_random(int size, int opposing, int own, int64_t seed);

// `marked` is a move of the engine's, or NULL. A symbol that is no stone is drawn as it is.
void diamond_draw(FILE *out, const char *fen, const char *marked);

// Each returns a string for the caller to free, or NULL if that is no cell of the board.
char *diamond_cell_of_move(const char *fen, const char *move);
char *diamond_move_of_cell(const char *fen, const char *cell);
