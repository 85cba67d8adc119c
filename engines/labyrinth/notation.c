// `A..#/..../.#D./...B A`, and moves like `me`, `js` and `wn`.
#include <string.h>

#include "engines/core/game.h"
#include "engines/core/grid.h"
#include "protocol/base/text.h"

static const char *const MOVE_NAMES[MOVE_SPACE] = {"mn", "me", "ms", "mw", "jn", "je",  "js",
                                                   "jw", "wn", "we", "ws", "ww", "pass"};

static bool claim(uint16_t *place, int cell, const char *what, Error *error) {
    if (*place != NOWHERE)
        return fail(error, "row %d, column %d: a second %s", row_of(cell) + 1, col_of(cell) + 1,
                    what);
    *place = (uint16_t)cell;
    return true;
}

static bool parse_cell(Position *position, int cell, char symbol, Error *error) {
    if (strchr(".D", symbol))
        flip_cell(position, cell);
    return (!strchr("DXab", symbol) || claim(&position->goal, cell, "destination", error)) &&
           (!strchr("Aa", symbol) || claim(&position->at[0], cell, "traveller A", error)) &&
           (!strchr("Bb", symbol) || claim(&position->at[1], cell, "traveller B", error));
}

static bool parse_board(Position *position, const char *text, Error *error) {
    Grid grid;
    if (!grid_parse(text, ".#DXABab", &grid, error))
        return false;
    if (grid.rows > MAX_SIZE || grid.cols > MAX_SIZE)
        return fail(error, "the board is %dx%d; the most is 64x64", grid.rows, grid.cols);
    *position = (Position){.at = {NOWHERE, NOWHERE},
                           .goal = NOWHERE,
                           .rows = (uint8_t)grid.rows,
                           .cols = (uint8_t)grid.cols};
    for (int row = 0; row < grid.rows; row++)
        for (int col = 0; col < grid.cols; col++)
            if (!parse_cell(position, cell_at(row, col), grid.cell[row][col], error))
                return false;
    if (position->at[0] == NOWHERE)
        return fail(error, "there is no traveller 'A'");
    return position->goal != NOWHERE || fail(error, "there is no destination 'D'");
}

bool position_parse(Position *position, Words fen, Error *error) {
    int side;
    if (!parse_board(position, words_take(&fen), error) || !take_side(&fen, "AB", &side, error))
        return false;
    if (side == 1 && is_solo(position))
        return fail(error, "'B' is to move, but is not on the board");
    position->side = (uint8_t)side;
    while (position->passes < 2 && words_skip(&fen, "pass"))
        position->passes++;
    if (position->passes > 0 && !rules.wait)
        return fail(error, "'pass' needs the option Wait");
    return words_end(fen, error);
}

static char symbol_at(const Position *position, int cell) {
    const char *symbols = cell == position->goal ? "abDX" : "AB.#";
    return symbols[cell == position->at[0]   ? 0
                   : cell == position->at[1] ? 1
                   : is_open(position, cell) ? 2
                                             : 3];
}

void position_write(FILE *out, const Position *position) {
    for (int row = 0; row < position->rows; row++) {
        for (int col = 0; col < position->cols; col++)
            fputc(symbol_at(position, cell_at(row, col)), out);
        fputc(row + 1 < position->rows ? '/' : ' ', out);
    }
    fputc("AB"[position->side], out);
    for (int i = 0; i < position->passes; i++)
        fputs(" pass", out);
}

void position_draw(FILE *out, const Position *position) {
    for (int row = 0; row < position->rows; row++) {
        for (int col = 0; col < position->cols; col++)
            fprintf(out, " %c", symbol_at(position, cell_at(row, col)));
        fputc('\n', out);
    }
}

Move move_parse(const Position *position, const char *text) {
    (void)position;
    int index = names_find(NAMES(MOVE_NAMES), text);
    return index < 0 ? NO_MOVE : (Move)index;
}

MoveText move_text(const Position *position, Move move) {
    (void)position;
    MoveText name = {0};
    memcpy(name.text, MOVE_NAMES[move], strlen(MOVE_NAMES[move]));
    return name;
}

const char *move_broken_rule(const Position *position, const char *text) {
    Move move = move_parse(position, text);
    if (move == NO_MOVE)
        return NULL;
    if (move == PASS)
        return "there is no pass without the rule Wait";
    int target = aim_of(position->at[position->side], move);
    if (target == NOWHERE || row_of(target) >= position->rows || col_of(target) >= position->cols)
        return "the cell that it aims at is off the board";
    return target == position->at[!position->side]
               ? "the cell that it aims at holds the other traveller"
               : "the cell that it aims at holds a wall";
}
