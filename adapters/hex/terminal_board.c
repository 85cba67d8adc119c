// Hex at the terminal: colours for the engine's drawing, and why a move is illegal.
#include <ctype.h>

#include "adapters/core/game/grid.h"
#include "adapters/core/game/terminal_board.h"

// The letters are in Black's colour and the numbers in White's, as each lines that side's edges.
static Ink ink(char word[SYMBOL_SIZE], int line) {
    if (line > 0)
        *word = (char)toupper((unsigned char)*word);
    return line == 0 || *word == 'B' ? INK_P1 : *word == '.' ? INK_FAINT : INK_P2;
}

static bool explain(const Situation *situation, const char *move, Error *why) {
    Cells cells;
    cells_read(&cells, situation->fen);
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

BOARD_STYLE("hex", "Type a cell's letter and number, like c2.", ink, explain,
            "Black joins top and bottom, White left and right.")
