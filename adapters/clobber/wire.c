#include "adapters/clobber/wire.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/game/grid.h"
#include "protocol/base/text.h"

const char *const SIDE_WORDS[2] = {"HOME", "AWAY"};
static const char STONES[] = "Pp", EMPTY = '.';

static int cell_index(const WireBoard *board, int row, int col) {
    return (board->rows - 1 - row) * board->cols + col;
}

static bool is_within(WireMove move, int rows, int cols) {
    return min(min(move.from_row, move.to_row), min(move.from_col, move.to_col)) >= 0 &&
           max(move.from_row, move.to_row) < rows && max(move.from_col, move.to_col) < cols;
}

WireBoard wire_start(int rows, int cols) {
    WireBoard board = {rows, cols};
    for (int i = 0; i < rows * cols; i++)
        board.cells[cell_index(&board, i / cols, i % cols)] = STONES[i % 2];
    return board;
}

static bool find_size(WireBoard *board, size_t cells, Error *error) {
    if (cells == 0 || cells > MOST_CELLS)
        return fail(error, "the board has %zu cells; from 1 to %d can be played", cells,
                    MOST_CELLS);
    if (board->rows * board->cols == (int)cells)
        return true;
    for (board->cols = 1; board->cols * (board->cols + 1) < (int)cells;)
        board->cols++;
    board->rows = board->cols + 1;
    return board->rows * board->cols == (int)cells ||
           fail(error, "cannot tell the shape of a board of %zu cells: give --set ROWS=N COLS=N",
                cells);
}

static bool read_cells(WireBoard *board, const char *state, Symbols symbols) {
    memset(board->cells, 0, sizeof board->cells);
    for (int i = 0; i < board->rows * board->cols; i++) {
        const char *side = memchr(symbols.sides, state[i], 2);
        if (!side && state[i] != symbols.empty)
            return false;
        board->cells[i] = side ? STONES[side - symbols.sides] : EMPTY;
    }
    return true;
}

// The last move left an empty cell and an opposing stone. Before any move, HOME owns the corner.
static Symbols guess_symbols(const WireBoard *board, const char *state, const char *last_move) {
    Symbols symbols = {{0}, EMPTY};
    WireMove move;
    int known = 0;
    if (wire_read_move(last_move, &move) && is_within(move, board->rows, board->cols)) {
        known = !board->side;
        symbols.empty = state[cell_index(board, move.from_row, move.from_col)];
        symbols.sides[known] = state[cell_index(board, move.to_row, move.to_col)];
    } else {
        symbols.sides[known] = state[cell_index(board, 0, 0)];
    }
    symbols.sides[!known] = state[strspn(state, (char[]){symbols.sides[known], symbols.empty, 0})];
    return symbols;
}

bool wire_read_state(WireBoard *board, const char *state, const char *last_move, Symbols symbols,
                     Error *error) {
    const char *status = strchr(state, '[');
    if (!status || (!text_after(status + 1, "HOME ") && !text_after(status + 1, "AWAY ")))
        return fail(error, "'%.200s' is not a state", state);
    board->side = text_after(status + 1, SIDE_WORDS[1]) != NULL;
    if (!find_size(board, (size_t)(status - state), error))
        return false;
    return read_cells(board, state, symbols) ||
           read_cells(board, state, guess_symbols(board, state, last_move)) ||
           fail(error, "cannot tell the symbols in '%.200s': give HOMESYM, AWAYSYM and EMPTYSYM",
                state);
}

WireText wire_state(const WireBoard *board, Symbols symbols, const char *row_end, Result result) {
    static const char *const STATUSES[] = {"HOME_WIN", "AWAY_WIN", "DRAW", "GAME_ON"};
    WireText state;
    char *out = state.text;
    for (int i = 0; board->cells[i]; i++) {
        char cell = board->cells[i];
        *out++ = cell == EMPTY ? symbols.empty : symbols.sides[cell == STONES[1]];
        if ((i + 1) % board->cols == 0)
            out = stpcpy(out, row_end);
    }
    sprintf(out, "[%s %d %s]", SIDE_WORDS[board->side], board->plies, STATUSES[result]);
    return state;
}

WireText wire_fen(const WireBoard *board) {
    WireText fen;
    char *out = fen.text;
    for (int i = 0, gap = 0; board->cells[i]; i++) {
        bool row_ends = (i + 1) % board->cols == 0, is_empty = board->cells[i] == EMPTY;
        gap += is_empty;
        if (gap > 0 && (!is_empty || row_ends)) {
            out += sprintf(out, "%d", gap);
            gap = 0;
        }
        if (!is_empty)
            *out++ = board->cells[i];
        if (row_ends && board->cells[i + 1])
            *out++ = '/';
    }
    sprintf(out, " %c", "wb"[board->side]);
    return fen;
}

WireBoard wire_read_fen(const char *fen) {
    Cells cells;
    cells_read(&cells, fen);
    WireBoard board = {cells.rows, cells.columns, strstr(fen, " b") != NULL};
    for (int i = 0; i < min(board.rows * board.cols, MOST_CELLS); i++) {
        board.cells[i] = cells.at[i / board.cols][i % board.cols];
        board.plies += board.cells[i] == EMPTY;
    }
    return board;
}

void wire_play(WireBoard *board, WireMove move) {
    board->cells[cell_index(board, move.from_row, move.from_col)] = EMPTY;
    board->cells[cell_index(board, move.to_row, move.to_col)] = STONES[board->side];
    board->side = !board->side;
    board->plies++;
}

// Like the moderator, this ignores whatever follows the fourth number.
bool wire_read_move(const char *text, WireMove *move) {
    Words words = words_split(text);
    int64_t numbers[4] = {0};
    Error ignored;
    bool ok = words.count >= COUNT(numbers);
    for (size_t i = 0; ok && i < COUNT(numbers); i++)
        ok = parse_integer(words.at[i], "", INT_MIN, INT_MAX, &numbers[i], &ignored);
    free(words.at);
    *move = (WireMove){(int)numbers[0], (int)numbers[1], (int)numbers[2], (int)numbers[3]};
    return ok;
}

WireText wire_move_text(WireMove move) {
    WireText out;
    sprintf(out.text, "%d %d %d %d", move.from_row, move.from_col, move.to_row, move.to_col);
    return out;
}

WireText wire_move_name(WireMove move) {
    WireText out = wire_move_text(move);
    if (is_within(move, MOST_CELLS, MOST_COLS))
        sprintf(out.text, "%c%d%c%d", 'a' + move.from_col, move.from_row + 1, 'a' + move.to_col,
                move.to_row + 1);
    return out;
}

WireMove wire_move_named(const char *name) {
    WireMove move = {0};
    cell_name_read(cell_name_read(name, &move.from_row, &move.from_col), &move.to_row,
                   &move.to_col);
    return move;
}
