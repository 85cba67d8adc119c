#include "engines/core/game.h"

Rules rules = {.rows = 6, .cols = 5};

bool position_clear(Position *position, int rows, int cols, Error *error) {
    if (rows * cols > MAX_CELLS)
        return fail(error, "a board of %d by %d is too large: it has %d cells, and the most is %d",
                    rows, cols, rows * cols, MAX_CELLS);
    if (cols > MAX_COLS)
        return fail(error, "a board of %d columns is too large: the most is %d", cols, MAX_COLS);
    *position = (Position){.rows = (uint8_t)rows, .cols = (uint8_t)cols};
    for (int cell = 0; cell < rows * cols; cell++)
        if (cell % cols < cols - 1)
            position->has_east |= wide_bit(cell);
    return true;
}

bool position_start(Position *position, Error *error) {
    if (!position_clear(position, rules.rows, rules.cols, error))
        return false;
    for (int row = 0; row < rules.rows; row++)
        for (int col = 0; col < rules.cols; col++)
            position->stones[(row + col) % 2 ? WHITE : BLACK] |= wide_bit(row * rules.cols + col);
    return true;
}
