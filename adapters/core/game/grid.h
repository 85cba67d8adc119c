// Reads the notation that games on a grid share: a fen's rows, and cell names such as `c2`.
#pragma once

#include "protocol/base/base.h"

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
