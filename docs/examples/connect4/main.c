// A fen is like `..../..o./.xx. o`: the rows from the top, and the side to move. A move is a
// column, from 1.
#include "engines/core/observed/observed.h"

static int rows = 6, cols = 7;

static const Option OPTIONS[] = {
    {SPIN_OPTION("Rows", rows, 1, MAX_ROWS), .is_rule = true},
    {SPIN_OPTION("Cols", cols, 1, MAX_COLS), .is_rule = true},
};

OBSERVED_GAME(.sides = {"Red", "Yellow"}, .options = OPTIONS, .option_count = COUNT(OPTIONS));

bool position_start(Position *position, Error *error) {
    (void)error; // every size that the options allow is a board
    *position = (Position){0};
    for (int col = 0; col < cols; col++)
        position->board |= ((1ULL << rows) - 1) << HEIGHT * col;
    return true;
}

// A grid's first row is the top one.
static uint64_t cell_of(const Grid *grid, int row, int col) {
    return 1ULL << (HEIGHT * col + grid->rows - 1 - row);
}

bool position_parse(Position *position, Words fen, Error *error) {
    Grid grid;
    if (!grid_parse(words_take(&fen), ".xo", &grid, error))
        return false;
    if (grid.rows > MAX_ROWS || grid.cols > MAX_COLS)
        return fail(error, "the board has at most %d rows and %d columns", MAX_ROWS, MAX_COLS);
    *position = (Position){0};
    for (int row = 0; row < grid.rows; row++)
        for (int col = 0; col < grid.cols; col++) {
            position->board |= cell_of(&grid, row, col);
            if (grid.cell[row][col] != '.')
                position->discs[grid.cell[row][col] == 'o'] |= cell_of(&grid, row, col);
            else if (row > 0 && grid.cell[row - 1][col] != '.')
                return fail(error, "column %d has a disc above an empty cell", col + 1);
        }
    return take_side(&fen, "xo", &position->side, error) && words_end(fen, error) &&
           (!has_four(position->discs[position->side]) ||
            fail(error, "the side to move has four in a line already"));
}

static void fill_grid(Grid *grid, const Position *position) {
    grid->rows = count_bits(position->board & column(0));
    grid->cols = count_bits(position->board) / grid->rows;
    for (int row = 0; row < grid->rows; row++)
        for (int col = 0; col < grid->cols; col++) {
            uint64_t cell = cell_of(grid, row, col);
            grid->cell[row][col] = position->discs[0] & cell   ? 'x'
                                   : position->discs[1] & cell ? 'o'
                                                               : '.';
        }
}

void position_write(FILE *out, const Position *position) {
    Grid grid;
    fill_grid(&grid, position);
    grid_write(out, &grid);
    fprintf(out, " %c", "xo"[position->side]);
}

void position_draw(FILE *out, const Position *position) {
    Grid grid;
    fill_grid(&grid, position);
    grid_draw(out, &grid, COLUMN_NUMBERS);
}

MoveText move_text(const Position *position, Move move) {
    (void)position;
    return (MoveText){{(char)('1' + move)}};
}
