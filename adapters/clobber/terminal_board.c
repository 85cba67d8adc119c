#include <stdlib.h>

#include "adapters/game/picture.h"

// Rows count from the bottom.
typedef struct {
    int row[2], column[2];
} Step;

static bool read_step(const char *move, Step *step) {
    for (int end = 0; end < 2; end++)
        move = cell_name_read(move, &step->row[end], &step->column[end]);
    return move && !*move;
}

static char stone_at(const Cells *cells, int row, int column) {
    return cells_get(cells, cells->rows - 1 - row, column);
}

static void draw(FILE *out, const Board *board) {
    Cells cells;
    cells_read(&cells, board->fen);
    Step last;
    bool moved = read_step(board->last_move, &last);
    for (int row = cells.rows - 1; row >= 0; row--) {
        paint(out, INK_FAINT, "%3d ", row + 1);
        for (int column = 0; column < cells.columns; column++) {
            char stone = stone_at(&cells, row, column);
            bool marked = false;
            for (int end = 0; moved && end < 2; end++)
                marked |= last.row[end] == row && last.column[end] == column;
            if (stone == '.')
                paint_cell(out, INK_FAINT, ".", marked);
            else
                paint_cell(out, stone == 'P' ? INK_P1 : INK_P2, stone == 'P' ? "W" : "B", marked);
        }
        fputc('\n', out);
    }
    fputs("    ", out);
    for (int column = 0; column < cells.columns; column++)
        paint(out, INK_FAINT, " %c ", 'a' + column);
    fputc('\n', out);
}

static bool explain(const Board *board, int side, const char *move, Error *why) {
    Cells cells;
    cells_read(&cells, board->fen);
    Step step;
    if (!read_step(move, &step))
        return false;
    for (int end = 0; end < 2; end++) {
        int row = step.row[end], column = step.column[end];
        char stone = stone_at(&cells, row, column);
        if (stone != "Pp"[side ^ end])
            return because(why, "%c%d %s.", 'a' + column, row + 1,
                           !stone ? "is off the board"
                           : end  ? "holds no enemy stone to clobber"
                                  : "holds no stone of yours");
    }
    return abs(step.row[0] - step.row[1]) + abs(step.column[0] - step.column[1]) != 1 &&
           because(why, "A stone moves one step up, down, left or right.");
}

const Picture CLOBBER_PICTURE = {"clobber",
                                 {"White", "Black"},
                                 "Type your stone's cell and then its victim's, like a2a1.",
                                 draw,
                                 explain};
