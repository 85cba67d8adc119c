// Notation that several games share: rows separated by slashes, and cell names like `c2`. As in
// a spreadsheet, the column after z is aa.
#pragma once

#include <stdio.h>

#include "protocol/base/words.h"

enum { GRID_LIMIT = 128 };

// A rectangle of characters, top row first.
typedef struct {
    int rows, cols;
    char cell[GRID_LIMIT][GRID_LIMIT];
} Grid;

// `symbols` lists what a cell may hold. If it includes a digit, a number is a run of '.' cells.
bool grid_parse(const char *text, const char *symbols, Grid *grid, Error *error);

// Writes what grid_parse reads.
void grid_write(FILE *out, const Grid *grid);

// A picture's labels: letters for the columns, with row 1 at the top or the bottom; or only
// numbers.
typedef enum { A1_AT_TOP, A1_AT_BOTTOM, COLUMN_NUMBERS } GridLabels;

void grid_draw(FILE *out, const Grid *grid, GridLabels labels);

// Takes the next word, which must be one of the two letters in `letters`.
bool take_side(Words *fen, const char letters[2], int *side, Error *error);

// Reads a cell name as a column and a row from 0. Returns what follows it, or NULL.
const char *cell_name_parse(const char *text, int *col, int *row);

// Writes a cell name, and returns the end of the text.
char *cell_name_write(char *text, int col, int row);
