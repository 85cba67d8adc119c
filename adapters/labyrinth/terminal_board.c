// Labyrinth at the terminal: colours for the engine's drawing, and why a move is illegal.
#include <ctype.h>
#include <string.h>

#include "adapters/core/game/grid.h"
#include "adapters/core/game/terminal_board.h"

static Ink ink(char word[SYMBOL_SIZE], int line) {
    (void)line;
    return strchr("Aa", *word)   ? INK_P1
           : strchr("Bb", *word) ? INK_P2
           : strchr("DX", *word) ? INK_GOAL
           : *word == '#'        ? INK_PLAIN
                                 : INK_FAINT;
}

// What the action aims at, or '\0' if that is off the board.
static char target_of(const Situation *situation, const char *action) {
    Cells cells;
    cells_read(&cells, situation->fen);
    int distance = action[0] == 'j' ? 2 : 1;
    int down = distance * ((action[1] == 's') - (action[1] == 'n'));
    int right = distance * ((action[1] == 'e') - (action[1] == 'w'));
    for (int row = 0; row < cells.rows; row++)
        for (int column = 0; column < cells.columns; column++)
            if (toupper((unsigned char)cells.at[row][column]) == "AB"[situation->side])
                return cells_get(&cells, row + down, column + right);
    return '\0';
}

static bool explain(const Situation *situation, const char *move, Error *why) {
    if (strlen(move) != 2 || !strchr("mjw", move[0]) || !strchr("nesw", move[1]))
        return false;
    char symbol = target_of(situation, move);
    return because(why, "The target of %s %s.", move,
                   !symbol                ? "is off the board"
                   : strchr("#X", symbol) ? "is a wall"
                                          : "holds a traveller");
}

BOARD_STYLE(
    "labyrinth",
    "Type m (move), j (jump) or w (wall) and then n, e, s or w, like me. D is the destination.",
    ink, explain)
