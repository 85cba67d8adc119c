// A fen is like `x../x../... h`, with x for a covered cell. A move is like `b1`.
#include "engines/core/game.h"
#include "engines/core/grid.h"

bool position_parse(Position *position, Words fen, Error *error) {
    Grid grid;
    if (!grid_parse(words_take(&fen), ".x", &grid, error))
        return false;
    if (grid.rows > MAX_SIZE || grid.cols > MAX_SIZE)
        return fail(error, "the board is %dx%d; the most is 8x8", grid.rows, grid.cols);
    *position = (Position){.rows = grid.rows, .cols = grid.cols};
    for (int row = 0; row < grid.rows; row++)
        for (int col = 0; col < grid.cols; col++)
            position->empty |= grid.cell[row][col] == '.' ? cell_bit(row, col) : 0;
    return take_side(&fen, "vh", &position->side, error) && words_end(fen, error);
}

static char symbol_at(const Position *position, int row, int col) {
    return position->empty & cell_bit(row, col) ? '.' : 'x';
}

void position_write(FILE *out, const Position *position) {
    for (int row = 0; row < position->rows; row++) {
        for (int col = 0; col < position->cols; col++)
            fputc(symbol_at(position, row, col), out);
        fputc(row + 1 < position->rows ? '/' : ' ', out);
    }
    fputc("vh"[position->side], out);
}

void position_draw(FILE *out, const Position *position) {
    fputc(' ', out);
    for (int col = 0; col < position->cols; col++)
        fprintf(out, " %c", 'a' + col);
    for (int row = 0; row < position->rows; row++) {
        fprintf(out, "\n%d", row + 1);
        for (int col = 0; col < position->cols; col++)
            fprintf(out, " %c", symbol_at(position, row, col));
    }
    fputc('\n', out);
}

Move move_parse(const Position *position, const char *text) {
    int col, row;
    const char *rest = cell_name_parse(text, &col, &row);
    bool is_cell = rest && !*rest && col < position->cols && row < position->rows;
    return is_cell ? (Move)(MAX_SIZE * row + col) : NO_MOVE;
}

MoveText move_text(const Position *position, Move move) {
    (void)position;
    MoveText name;
    cell_name_write(name.text, move % MAX_SIZE, move / MAX_SIZE);
    return name;
}
