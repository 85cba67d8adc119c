// Clobber at the terminal: colours for the engine's drawing, and why a move is illegal.
#include <stdlib.h>

#include "adapters/core/game/grid.h"
#include "adapters/core/game/terminal_board.h"

static Ink ink(char word[SYMBOL_SIZE], int line) {
    (void)line;
    return *word == 'W' ? INK_P1 : *word == 'B' ? INK_P2 : INK_FAINT;
}

static bool explain(const Situation *situation, const char *move, Error *why) {
    int rows[2], columns[2]; // of the move's two ends; rows count from the bottom
    for (int end = 0; end < 2; end++)
        move = cell_name_read(move, &rows[end], &columns[end]);
    if (!move || *move)
        return false;
    Cells cells;
    cells_read(&cells, situation->fen);
    for (int end = 0; end < 2; end++) {
        char stone = cells_get(&cells, cells.rows - 1 - rows[end], columns[end]);
        if (stone != "Pp"[situation->side ^ end])
            return because(why, "%c%d %s.", 'a' + columns[end], rows[end] + 1,
                           !stone ? "is off the board"
                           : end  ? "holds no enemy stone to clobber"
                                  : "holds no stone of yours");
    }
    return abs(rows[0] - rows[1]) + abs(columns[0] - columns[1]) != 1 &&
           because(why, "A stone moves one step up, down, left or right.");
}

BOARD_STYLE("clobber", "Type your stone's cell and then its victim's, like a2a1.", ink, explain)
