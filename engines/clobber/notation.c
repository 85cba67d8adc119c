// Fairy-Stockfish's notation: `PpPpP/pP2p/... w`, and moves like `a2a1`.
#include "engines/core/game.h"
#include "engines/core/grid.h"

static const char SYMBOLS[] = "Pp";

bool position_parse(Position *position, Words fen, Error *error) {
    Grid grid;
    int side;
    if (!grid_parse(words_take(&fen), "Pp123456789", &grid, error) ||
        !position_clear(position, grid.rows, grid.cols, error) ||
        !take_side(&fen, "wb", &side, error))
        return false;
    position->side = (uint8_t)side;
    for (int row = 0; row < grid.rows; row++)
        for (int col = 0; col < grid.cols; col++) {
            char symbol = grid.cell[grid.rows - 1 - row][col];
            if (symbol != '.')
                position->stones[symbol == SYMBOLS[BLACK]] |= wide_bit(row * grid.cols + col);
        }
    return true; // chess tools add fields that mean nothing here
}

static char symbol_at(const Position *position, int row, int col) {
    for (int side = WHITE; side <= BLACK; side++)
        if (position->stones[side] & wide_bit(row * position->cols + col))
            return SYMBOLS[side];
    return '.';
}

static void write_row(FILE *out, const Position *position, int row) {
    for (int col = 0, empty = 0; col < position->cols; col++) {
        char symbol = symbol_at(position, row, col);
        empty += symbol == '.';
        if (empty && (symbol != '.' || col == position->cols - 1)) {
            fprintf(out, "%d", empty);
            empty = 0;
        }
        if (symbol != '.')
            fputc(symbol, out);
    }
}

void position_write(FILE *out, const Position *position) {
    for (int row = position->rows - 1; row >= 0; row--) {
        write_row(out, position, row);
        fputc(row ? '/' : ' ', out);
    }
    fputc("wb"[position->side], out);
}

void position_draw(FILE *out, const Position *position) {
    for (int row = position->rows - 1; row >= 0; row--) {
        fprintf(out, "%3d ", row + 1);
        for (int col = 0; col < position->cols; col++) {
            char symbol = symbol_at(position, row, col);
            fprintf(out, " %c", symbol == '.' ? '.' : "WB"[symbol == SYMBOLS[BLACK]]);
        }
        fputc('\n', out);
    }
    fputs("    ", out);
    for (int col = 0; col < position->cols; col++)
        fprintf(out, " %c", 'a' + col);
    fputc('\n', out);
}

Move move_parse(const Position *position, const char *text) {
    int col, row, to_col, to_row;
    text = cell_name_parse(text, &col, &row);
    text = text ? cell_name_parse(text, &to_col, &to_row) : NULL;
    if (!text || *text || max(col, to_col) >= position->cols ||
        max(row, to_row) >= position->rows || abs(to_col - col) + abs(to_row - row) != 1)
        return NO_MOVE;
    int direction = to_row > row ? NORTH : to_row < row ? SOUTH : to_col > col ? EAST : WEST;
    return (Move)(DIRECTIONS * (row * position->cols + col) + direction);
}

MoveText move_text(const Position *position, Move move) {
    int from = move / DIRECTIONS, to = move_target(position, move), cols = position->cols;
    MoveText name;
    cell_name_write(cell_name_write(name.text, from % cols, from / cols), to % cols, to / cols);
    return name;
}
