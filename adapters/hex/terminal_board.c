#include "adapters/game/picture.h"

static void draw_letters(FILE *out, int indent, int size) {
    fprintf(out, "%*s", indent, "");
    for (int column = 0; column < size; column++)
        paint(out, INK_P1, "%c   ", 'a' + column);
    fputc('\n', out);
}

// The letters are in Black's colour and the numbers in White's, as each lines that side's edges.
static void draw(FILE *out, const Board *board) {
    Cells cells;
    cells_read(&cells, board->fen);
    int last_row = -1, last_column = -1;
    cell_name_read(board->last_move, &last_row, &last_column);
    draw_letters(out, 3, cells.columns);
    for (int row = 0; row < cells.rows; row++) {
        paint(out, INK_P2, "%*d ", 2 * row + 2, row + 1);
        for (int column = 0; column < cells.columns; column++) {
            char stone = cells.at[row][column];
            bool marked = row == last_row && column == last_column;
            if (stone == '.')
                paint_cell(out, INK_FAINT, ".", marked);
            else
                paint_cell(out, stone == 'b' ? INK_P1 : INK_P2, stone == 'b' ? "B" : "W", marked);
            fputc(' ', out);
        }
        paint(out, INK_P2, "%d", row + 1);
        fputc('\n', out);
    }
    draw_letters(out, 2 * cells.rows + 3, cells.columns);
    fputs("Black joins top and bottom, White left and right.\n", out);
}

static bool explain(const Board *board, int side, const char *move, Error *why) {
    (void)side;
    Cells cells;
    cells_read(&cells, board->fen);
    int row, column;
    const char *rest = cell_name_read(move, &row, &column);
    if (!rest || *rest)
        return false;
    char stone = cells_get(&cells, row, column);
    if (!stone)
        return because(why, "%.20s is off the board, which runs from a1 to %c%d.", move,
                       'a' + cells.columns - 1, cells.rows);
    return because(why, "%s %s.", move,
                   stone == '.' ? "touches neither your tiles nor your edges" : "is taken");
}

const Picture HEX_PICTURE = {
    "hex", {"Black", "White"}, "Type a cell's letter and number, like c2.", draw, explain};
