// Fairy-Stockfish's notation: `PpPpP/pP2p/... w`, and moves like `a2a1`. MCGS's `XO|O. b` and
// SEGClobber's `BW.BW B` are read too.
#include <string.h>

#include "engines/core/game.h"
#include "engines/core/grid.h"
#include "protocol/base/text.h"

static const char SYMBOLS[] = "Pp";

// The board as it is written. Row 0 is at the bottom.
static int written_rows(const Position *position) {
    return position->is_transposed ? position->cols : position->rows;
}

static int written_cols(const Position *position) {
    return position->is_transposed ? position->rows : position->cols;
}

static int cell_at(const Position *position, int row, int col) {
    return position->is_transposed ? col * position->cols + row : row * position->cols + col;
}

// In MCGS's notation X is Black, O is White, a dot is empty, and a bar ends a row. SEGClobber's has
// B and W.
static bool parse_grid(const char *text, Grid *grid, Error *error) {
    if (!text || strpbrk(text, SYMBOLS) || !strpbrk(text, "XOBW.|"))
        return grid_parse(text, "Pp123456789", grid, error);
    char *rows = text_copy(text);
    for (char *bar = rows; (bar = strchr(bar, '|'));)
        *bar = '/';
    bool ok = grid_parse(rows, strpbrk(text, "BW") ? "BW." : "XO.", grid, error);
    free(rows);
    return ok;
}

static bool clear_for_grid(Position *position, const Grid *grid, Error *error) {
    if (grid->cols <= MAX_COLS)
        return position_clear(position, grid->rows, grid->cols, error);
    if (grid->rows * grid->cols > MAX_CELLS)
        return fail(error, "a board of %d by %d is too large: the most is %d cells", grid->rows,
                    grid->cols, MAX_CELLS);
    position_clear(position, grid->cols, grid->rows, error);
    position->is_transposed = true;
    return true;
}

bool position_parse(Position *position, Words fen, Error *error) {
    Grid grid;
    int side;
    if (!parse_grid(words_take(&fen), &grid, error) || !clear_for_grid(position, &grid, error) ||
        !take_side(&fen, "wb", &side, error))
        return false;
    position->side = (uint8_t)side;
    for (int row = 0; row < grid.rows; row++)
        for (int col = 0; col < grid.cols; col++) {
            char symbol = grid.cell[grid.rows - 1 - row][col];
            if (symbol != '.')
                position->stones[strchr("pXB", symbol) != NULL] |=
                    wide_bit(cell_at(position, row, col));
        }
    return true; // chess tools add fields that mean nothing here
}

static char symbol_at(const Position *position, int row, int col) {
    for (int side = WHITE; side <= BLACK; side++)
        if (position->stones[side] & wide_bit(cell_at(position, row, col)))
            return SYMBOLS[side];
    return '.';
}

static void write_row(FILE *out, const Position *position, int row) {
    for (int col = 0, empty = 0; col < written_cols(position); col++) {
        char symbol = symbol_at(position, row, col);
        empty += symbol == '.';
        if (empty && (symbol != '.' || col == written_cols(position) - 1)) {
            fprintf(out, "%d", empty);
            empty = 0;
        }
        if (symbol != '.')
            fputc(symbol, out);
    }
}

void position_write(FILE *out, const Position *position) {
    for (int row = written_rows(position) - 1; row >= 0; row--) {
        write_row(out, position, row);
        fputc(row ? '/' : ' ', out);
    }
    fputc("wb"[position->side], out);
}

void position_draw(FILE *out, const Position *position) {
    for (int row = written_rows(position) - 1; row >= 0; row--) {
        fprintf(out, "%3d ", row + 1);
        for (int col = 0; col < written_cols(position); col++) {
            char symbol = symbol_at(position, row, col);
            fprintf(out, " %c", symbol == '.' ? '.' : "WB"[symbol == SYMBOLS[BLACK]]);
        }
        fputc('\n', out);
    }
    fputs("    ", out);
    for (int col = 0; col < written_cols(position); col++)
        fprintf(out, " %c", 'a' + col % 26);
    fputc('\n', out);
}

// Reads the names of two cells of the board. `distance` is in steps along rows and columns.
static bool parse_cells(const Position *position, const char *text, int *from, int *to,
                        int *distance) {
    int col, row, to_col, to_row;
    text = cell_name_parse(text, &col, &row);
    text = text ? cell_name_parse(text, &to_col, &to_row) : NULL;
    if (!text || *text || max(col, to_col) >= written_cols(position) ||
        max(row, to_row) >= written_rows(position))
        return false;
    *from = cell_at(position, row, col);
    *to = cell_at(position, to_row, to_col);
    *distance = abs(to_col - col) + abs(to_row - row);
    return true;
}

Move move_parse(const Position *position, const char *text) {
    int from, to, distance;
    if (!parse_cells(position, text, &from, &to, &distance) || distance != 1)
        return NO_MOVE;
    int step = to - from;
    int direction = step == position->cols    ? NORTH
                    : step == -position->cols ? SOUTH
                    : step > 0                ? EAST
                                              : WEST;
    return (Move)(DIRECTIONS * from + direction);
}

static char *write_cell(char *text, const Position *position, int cell) {
    int row = cell / position->cols, col = cell % position->cols;
    return position->is_transposed ? cell_name_write(text, row, col)
                                   : cell_name_write(text, col, row);
}

MoveText move_text(const Position *position, Move move) {
    MoveText name;
    write_cell(write_cell(name.text, position, move / DIRECTIONS), position,
               move_target(position, move));
    return name;
}

const char *move_broken_rule(const Position *position, const char *text) {
    int from, to, distance;
    if (!parse_cells(position, text, &from, &to, &distance))
        return NULL;
    Cells own = position->stones[position->side], other = position->stones[!position->side];
    if (!(own & wide_bit(from)))
        return other & wide_bit(from) ? "that stone is the opponent's"
                                      : "there is no stone on that cell to move";
    return distance != 1 ? "a stone moves one cell up, down, left or right"
                         : "a stone must move onto an opposing stone";
}
