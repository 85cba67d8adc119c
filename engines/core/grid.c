#include "engines/core/grid.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LETTERS = 26 };

// Reads one row, and moves `text` to its end.
static bool parse_row(const char **text, const char *symbols, Grid *grid, Error *error) {
    int row = grid->rows, col = 0;
    while (**text && **text != '/') {
        char symbol = **text, *end = (char *)*text + 1;
        long repeats = 1;
        if (!strchr(symbols, symbol))
            return fail(error, "row %d, column %d: '%c' is not one of %s", row + 1, col + 1, symbol,
                        symbols);
        if (isdigit((unsigned char)symbol)) {
            repeats = strtol(*text, &end, 10);
            symbol = '.';
        }
        if (repeats > GRID_LIMIT - col)
            return fail(error, "row %d is too long", row + 1);
        memset(&grid->cell[row][col], symbol, (size_t)repeats);
        col += (int)repeats;
        *text = end;
    }
    if (col == 0)
        return fail(error, "row %d is empty", row + 1);
    if (row > 0 && col != grid->cols)
        return fail(error, "row %d has %d cells, but row 1 has %d", row + 1, col, grid->cols);
    grid->cols = col;
    return true;
}

bool grid_parse(const char *text, const char *symbols, Grid *grid, Error *error) {
    if (!text)
        return fail(error, "the board is missing");
    for (grid->rows = 0; grid->rows < GRID_LIMIT; text++) {
        if (!parse_row(&text, symbols, grid, error))
            return false;
        grid->rows++;
        if (!*text)
            return true;
    }
    return fail(error, "the board has too many rows");
}

void grid_write(FILE *out, const Grid *grid) {
    for (int row = 0; row < grid->rows; row++)
        fprintf(out, "%s%.*s", row > 0 ? "/" : "", grid->cols, grid->cell[row]);
}

void grid_draw(FILE *out, const Grid *grid, GridLabels labels) {
    bool has_letters = labels != COLUMN_NUMBERS;
    fputs(has_letters ? "  " : "", out);
    for (int col = 0; col < grid->cols; col++)
        fprintf(out, " %c", has_letters ? 'a' + col % LETTERS : '0' + (col + 1) % 10);
    for (int row = 0; row < grid->rows; row++) {
        fputc('\n', out);
        if (has_letters)
            fprintf(out, "%2d", labels == A1_AT_TOP ? row + 1 : grid->rows - row);
        for (int col = 0; col < grid->cols; col++)
            fprintf(out, " %c", grid->cell[row][col]);
    }
    fputc('\n', out);
}

bool take_side(Words *fen, const char letters[2], int *side, Error *error) {
    const char *word = words_take(fen);
    if (!word)
        return fail(error, "the side to move, '%c' or '%c', is missing", letters[0], letters[1]);
    for (*side = 0; *side < 2; ++*side)
        if (tolower((unsigned char)word[0]) == tolower((unsigned char)letters[*side]) && !word[1])
            return true;
    return fail(error, "the side to move must be '%c' or '%c', not '%.60s'", letters[0], letters[1],
                word);
}

const char *cell_name_parse(const char *text, int *col, int *row) {
    *col = -1;
    for (int letters = 0; letters < 2 && isalpha((unsigned char)*text); letters++)
        *col = LETTERS * (*col + 1) + tolower((unsigned char)*text++) - 'a';
    if (*col < 0 || *text < '1' || *text > '9')
        return NULL;
    char *end;
    long number = strtol(text, &end, 10);
    *row = (int)number - 1;
    return number <= GRID_LIMIT ? end : NULL;
}

char *cell_name_write(char *text, int col, int row) {
    int number = row + 1;
    if (col >= LETTERS)
        *text++ = (char)('a' + col / LETTERS - 1);
    *text++ = (char)('a' + col % LETTERS);
    for (int unit = 100; unit > 0; unit /= 10)
        if (number >= unit)
            *text++ = (char)('0' + number / unit % 10);
    *text = '\0';
    return text;
}
