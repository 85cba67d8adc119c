// What the games' pictures share. To draw a game by its name, use board.h.
#pragma once

#include "adapters/game/terminal_board.h"

// All that the terminal knows of one game.
typedef struct {
    const char *game, *sides[2], *notation;
    void (*draw)(FILE *out, const Board *board);
    // Returns false if the word, which is in lower case, does not even look like a move.
    bool (*explain)(const Board *board, int side, const char *move, Error *why);
} Picture;

extern const Picture KALAH_PICTURE, CLOBBER_PICTURE, GOBBLET_PICTURE, HEX_PICTURE,
    LABYRINTH_PICTURE;

// `return because(why, ...)` gives the explanation.
#define because(why, ...) (error_set(why, __VA_ARGS__), true)

// A side's number is its ink.
typedef enum { INK_P1, INK_P2, INK_FAINT, INK_GOAL, INK_PLAIN } Ink;

PRINTF_LIKE(3) void paint(FILE *out, Ink ink, const char *format, ...);

// The text between blanks, or between brackets if it is marked.
void paint_cell(FILE *out, Ink ink, const char *text, bool marked);

enum { MOST_ROWS = 128, MOST_COLUMNS = 64 };

// The board of a fen with a letter for each cell, top row first. A number is a run of '.'.
typedef struct {
    int rows, columns;
    char at[MOST_ROWS][MOST_COLUMNS];
} Cells;

void cells_read(Cells *cells, const char *fen);

// '\0' off the board.
char cells_get(const Cells *cells, int row, int column);

// Reads a name like `c2`, counting from 0. Returns what follows; or NULL, also if `text` is.
const char *cell_name_read(const char *text, int *row, int *column);
