// `.../.b./... w`, and moves like `c2`. In path mode a third field counts the tiles placed.
#include "engines/core/game.h"
#include "engines/core/grid.h"
#include "protocol/base/text.h"

static const char SYMBOLS[] = "bw";

static bool parse_board(Position *position, const char *text, Error *error) {
    Grid grid;
    if (!grid_parse(text, ".bw", &grid, error))
        return false;
    if (grid.rows != grid.cols || grid.rows < 2 || grid.rows > MAX_SIZE)
        return fail(error, "the board must be square, from 2x2 to %dx%d, not %dx%d", MAX_SIZE,
                    MAX_SIZE, grid.rows, grid.cols);
    position_clear(position, grid.rows);
    for (int row = 0; row < grid.rows; row++)
        for (int col = 0; col < grid.cols; col++)
            if (grid.cell[row][col] != '.')
                place_stone(position, grid.cell[row][col] == SYMBOLS[WHITE],
                            cell_at(row + 1, col + 1));
    for (int side = BLACK; side <= WHITE; side++)
        if (is_connected(&position->stones[side], position->size, side))
            position->result = win_for(side);
    return true;
}

bool position_parse(Position *position, Words fen, Error *error) {
    int side;
    int64_t placed = 0;
    if (!parse_board(position, words_take(&fen), error) || !take_side(&fen, SYMBOLS, &side, error))
        return false;
    if (fen.count > 0 && rules.mode == MODE_PATH &&
        !parse_integer(words_take(&fen), "the number of tiles placed", 0, MAX_CELLS, &placed,
                       error))
        return false;
    position->side = (uint8_t)side;
    position->placed = (uint16_t)placed;
    return words_end(fen, error);
}

static char symbol_at(const Position *position, int row, int col) {
    for (int side = BLACK; side <= WHITE; side++)
        if (cells_has(&position->stones[side], cell_at(row, col)))
            return SYMBOLS[side];
    return '.';
}

void position_write(FILE *out, const Position *position) {
    for (int row = 1; row <= position->size; row++) {
        for (int col = 1; col <= position->size; col++)
            fputc(symbol_at(position, row, col), out);
        fputc(row < position->size ? '/' : ' ', out);
    }
    fputc(SYMBOLS[position->side], out);
    if (is_solo(position) && position->placed > 0)
        fprintf(out, " %d", position->placed);
}

static void draw_letters(FILE *out, int indent, int size) {
    fprintf(out, "%*s", indent, "");
    for (int col = 0; col < size; col++)
        fprintf(out, " %c", 'a' + col);
    fputc('\n', out);
}

void position_draw(FILE *out, const Position *position) {
    draw_letters(out, 2, position->size);
    for (int row = 1; row <= position->size; row++) {
        fprintf(out, "%*d", row + 2, row);
        for (int col = 1; col <= position->size; col++)
            fprintf(out, " %c", symbol_at(position, row, col));
        fprintf(out, " %d\n", row);
    }
    draw_letters(out, position->size + 3, position->size);
}

Move move_parse(const Position *position, const char *text) {
    if (text_same_name(text, "swap"))
        return SWAP;
    int col, row;
    text = cell_name_parse(text, &col, &row);
    return text && !*text && max(col, row) < position->size ? (Move)cell_at(row + 1, col + 1)
                                                            : NO_MOVE;
}

MoveText move_text(const Position *position, Move move) {
    (void)position;
    MoveText name = {"swap"};
    if (move != SWAP)
        cell_name_write(name.text, move % ROW_STRIDE - 1, move / ROW_STRIDE - 1);
    return name;
}

const char *move_broken_rule(const Position *position, const char *text) {
    Move move = move_parse(position, text);
    if (move == NO_MOVE)
        return NULL;
    if (move == SWAP && is_solo(position))
        return "there is no swap in the one-player game";
    if (move == SWAP)
        return rules.swap ? "only White may swap, straight after Black's first stone"
                          : "there is no swap without the rule Swap";
    Cells empty = empty_cells(position);
    return cells_has(&empty, move) ? "a tile must touch one of the player's own tiles or edges"
                                   : "that cell is occupied";
}
