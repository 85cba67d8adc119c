// The moderator's notation for boards and moves, to and from the engine's.
#pragma once

#include "protocol/message.h"

enum { MOST_CELLS = 128, MOST_COLS = 26 };

extern const char *const SIDE_WORDS[2]; // HOME moves first, and is the engine's white

typedef struct {
    char sides[2], empty;
} Symbols;

typedef struct {
    int rows, cols, side, plies;
    char cells[MOST_CELLS + 1]; // top row first: 'P' for HOME, 'p' for AWAY, or '.'
} WireBoard;

// Counted from 0, with row 0 at the bottom.
typedef struct {
    int from_row, from_col, to_row, to_col;
} WireMove;

typedef struct {
    char text[2 * MOST_CELLS + 64];
} WireText;

// Colours alternate through the cells, so an even number of columns starts as stripes.
WireBoard wire_start(int rows, int cols);

// Reads `RWRW...[HOME 0 GAME_ON]`. The size in `board` is kept if it fits, and is otherwise taken
// to be M columns by M+1 rows. Symbols that do not fit are worked out from the last move.
bool wire_read_state(WireBoard *board, const char *state, const char *last_move, Symbols symbols,
                     Error *error);

// The state line; with `row_end` as "\n", the picture in a dump.
WireText wire_state(const WireBoard *board, Symbols symbols, const char *row_end, Result result);

// To and from the engine's fen. Each move empties a cell, so the empty ones count as plies played.
WireText wire_fen(const WireBoard *board);
WireBoard wire_read_fen(const char *fen);

// Moves a stone, for a move that the referee has accepted.
void wire_play(WireBoard *board, WireMove move);

// Four whole numbers, whether or not they are on the board.
bool wire_read_move(const char *text, WireMove *move);
WireText wire_move_text(WireMove move);

// To and from the engine's `a1a2`. A move that cannot be named keeps the moderator's spelling.
WireText wire_move_name(WireMove move);
WireMove wire_move_named(const char *name);
