// Kalah at the terminal: colours for the engine's drawing, and why a move is illegal.
#include <stdlib.h>
#include <string.h>

#include "adapters/core/game/terminal_board.h"

// The lines are North's numbers, North's holes, the stores, South's holes and South's numbers.
static Ink ink(char word[SYMBOL_SIZE], int line) {
    (void)word;
    return line == 1 ? INK_P2 : line == 2 ? INK_PLAIN : line == 3 ? INK_P1 : INK_FAINT;
}

static bool explain(const Situation *situation, const char *move, Error *why) {
    int holes = 1;
    for (size_t i = 0; i < strcspn(situation->fen, "/"); i++)
        holes += situation->fen[i] == ',';
    long hole = strtol(move, NULL, 10);
    if (move[strspn(move, "0123456789")])
        return false;
    if (hole < 1 || hole > holes)
        return because(why, "There is no hole %.20s: yours are 1 to %d.", move, holes);
    return *move != '0' && because(why, "Hole %ld is empty.", hole);
}

BOARD_STYLE("kalah", "Type the number of one of your holes, like 3.", ink, explain)
