#include <ctype.h>
#include <string.h>

#include "adapters/game/picture.h"

typedef struct {
    int row, column;
} Place;

static Place traveller(const Cells *cells, int side) {
    for (int row = 0; row < cells->rows; row++)
        for (int column = 0; column < cells->columns; column++)
            if (toupper((unsigned char)cells->at[row][column]) == "AB"[side])
                return (Place){row, column};
    return (Place){-1, -1};
}

static bool is_action(const char *move) {
    return move && strlen(move) == 2 && strchr("mjw", move[0]) && strchr("nesw", move[1]);
}

static Place target_of(Place from, const char *action) {
    int distance = action[0] == 'j' ? 2 : 1;
    return (Place){from.row + distance * ((action[1] == 's') - (action[1] == 'n')),
                   from.column + distance * ((action[1] == 'e') - (action[1] == 'w'))};
}

static Ink ink_of(char symbol) {
    return strchr("Aa", symbol)   ? INK_P1
           : strchr("Bb", symbol) ? INK_P2
           : strchr("DX", symbol) ? INK_GOAL
           : symbol == '#'        ? INK_PLAIN
                                  : INK_FAINT;
}

// Neighbours share the blank between them, so that a large maze fits the screen.
static void draw(FILE *out, const Board *board) {
    Cells cells;
    cells_read(&cells, board->fen);
    Place last = {-1, -1};
    if (is_action(board->last_move))
        last = traveller(&cells, board->last_mover);
    if (last.row >= 0 && board->last_move[0] == 'w')
        last = target_of(last, board->last_move);
    for (int row = 0; row < cells.rows; row++) {
        for (int column = 0; column <= cells.columns; column++) {
            int past = row == last.row ? column - last.column : -1;
            fputc(past == 0 ? '[' : past == 1 ? ']' : ' ', out);
            if (column < cells.columns)
                paint(out, ink_of(cells.at[row][column]), "%c", cells.at[row][column]);
        }
        fputc('\n', out);
    }
}

static bool explain(const Board *board, int side, const char *move, Error *why) {
    if (!is_action(move))
        return false;
    Cells cells;
    cells_read(&cells, board->fen);
    Place target = target_of(traveller(&cells, side), move);
    char symbol = cells_get(&cells, target.row, target.column);
    return because(why, "The target of %s %s.", move,
                   !symbol                ? "is off the board"
                   : strchr("#X", symbol) ? "is a wall"
                                          : "holds a traveller");
}

const Picture LABYRINTH_PICTURE = {
    "labyrinth",
    {"A", "B"},
    "Type m (move), j (jump) or w (wall) and then n, e, s or w, like me. D is the destination.",
    draw,
    explain};
