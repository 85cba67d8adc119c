// The five games as a person at a terminal sees them. This reads notation, and knows no rules.
#pragma once

#include <stdio.h>

#include "protocol/base/base.h"

typedef struct {
    const char *game, *fen;
    const char *last_move; // marked with brackets; NULL if there is none
    int last_mover;        // the side that made it
} Board;

// In colour if `out` is a terminal and NO_COLOR is not set. An unknown game is shown as its fen.
void board_draw(FILE *out, const Board *board);

// "South", "White" and so on; "p1" or "p2" in an unknown game.
const char *board_side_name(const char *game, int side);

// How moves are written, as a sentence.
const char *board_notation(const char *game);

// Says in a sentence what is wrong with a move that the referee does not list for `side`.
void board_explain(const Board *board, int side, const char *move, Error *why);
