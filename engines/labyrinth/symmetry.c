#include "symmetry.h"

// Bit 0 of an image flips the rows, bit 1 the columns, and bit 2 then exchanges the two.
static uint16_t cell_image(const Position *position, int cell, int image) {
    if (cell == NOWHERE)
        return NOWHERE;
    int row = image & 1 ? position->rows - 1 - row_of(cell) : row_of(cell);
    int col = image & 2 ? position->cols - 1 - col_of(cell) : col_of(cell);
    return (uint16_t)(image & 4 ? cell_at(col, row) : cell_at(row, col));
}

static Position image_of(const Position *position, int image) {
    Position seen = {.rows = image & 4 ? position->cols : position->rows,
                     .cols = image & 4 ? position->rows : position->cols,
                     .at = {cell_image(position, position->at[0], image),
                            cell_image(position, position->at[1], image)},
                     .goal = cell_image(position, position->goal, image),
                     .side = position->side,
                     .passes = position->passes};
    for (int row = 0; row < position->rows; row++)
        FOR_EACH_BIT (col, position->open[row])
            flip_cell(&seen, cell_image(position, cell_at(row, (int)col), image));
    return seen;
}

void position_mirror(Position *image, const Position *position) {
    enum { QUARTER_TURN = 5 };
    *image = image_of(position, QUARTER_TURN);
}

uint64_t canonical_key(const Position *position) {
    uint64_t least = UINT64_MAX;
    for (int image = 0; image < 8; image++) {
        Position seen = image_of(position, image);
        uint64_t key = position_key(&seen);
        least = key < least ? key : least;
    }
    return least;
}
