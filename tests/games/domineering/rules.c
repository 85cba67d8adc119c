#include "engines/core/game.h"

Rules rules = {.rows = 5, .cols = 5};

bool position_start(Position *position, Error *error) {
    (void)error; // every size that the options allow is a board
    *position = (Position){.rows = rules.rows, .cols = rules.cols, .side = VERTICAL};
    for (int row = 0; row < rules.rows; row++)
        for (int col = 0; col < rules.cols; col++)
            position->empty |= cell_bit(row, col);
    return true;
}
