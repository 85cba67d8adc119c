#include "adapters/core/game/grid.h"

#include <ctype.h>
#include <stdlib.h>

void cells_read(Cells *cells, const char *fen) {
    *cells = (Cells){.rows = 1};
    for (int column = 0; *fen && *fen != ' ';) {
        char *end = (char *)fen + 1;
        bool is_run = isdigit((unsigned char)*fen);
        long count = is_run ? strtol(fen, &end, 10) : *fen != '/';
        if (*fen == '/' && cells->rows < MOST_ROWS) {
            cells->rows++;
            column = 0;
        }
        for (; count > 0 && column < MOST_COLUMNS; count--)
            cells->at[cells->rows - 1][column++] = (char)(is_run ? '.' : *fen);
        cells->columns = max(cells->columns, column);
        fen = end;
    }
}

char cells_get(const Cells *cells, int row, int column) {
    if (row < 0 || row >= cells->rows || column < 0 || column >= cells->columns)
        return '\0';
    return cells->at[row][column];
}

const char *cell_name_read(const char *text, int *row, int *column) {
    if (!text || !islower((unsigned char)text[0]) || !isdigit((unsigned char)text[1]))
        return NULL;
    char *end;
    *column = text[0] - 'a';
    *row = (int)min64(strtol(text + 1, &end, 10), MOST_ROWS + 1) - 1;
    return end;
}
