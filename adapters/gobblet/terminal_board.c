// Gobblet at the terminal: colours for the engine's drawing, and why a move is illegal.
#include <ctype.h>
#include <string.h>

#include "adapters/core/game/terminal_board.h"

enum { SIZE = 4 };

// The visible piece at a row and a column, as in a fen, or '-'. The reserves are two more rows.
static char top_at(const char *fen, const char *digits) {
    int row = digits[0] - '1', column = digits[1] - '1';
    for (int field = row < SIZE ? row * SIZE + column : SIZE * SIZE + row - SIZE; field > 0 && *fen;
         fen++)
        field -= strchr(",/ ", *fen) != NULL;
    int length = (int)strcspn(fen, ",/ ");
    if (row < SIZE)
        return (char)(length ? fen[length - 1] : '-');
    return (char)(column < length && fen[column] != '0' ? "Aa"[row - SIZE] + fen[column] - '1'
                                                        : '-');
}

static int owner_of(char piece) {
    return piece == '-' ? -1 : islower((unsigned char)piece) != 0;
}

static int size_of(char piece) {
    return piece == '-' ? 0 : tolower((unsigned char)piece) - 'a' + 1;
}

// A stack shows only its top piece, as a colour and a size: the players must remember the rest.
static Ink ink(char word[SYMBOL_SIZE], int line) {
    (void)line;
    if (word[strspn(word, "ABCDabcd")])
        return strchr("-123456", *word) ? INK_FAINT : INK_PLAIN;
    char top = word[strlen(word) - 1];
    snprintf(word, SYMBOL_SIZE, "%c%c", "WB"[owner_of(top) > 0], '0' + size_of(top));
    return (Ink)owner_of(top);
}

static bool explain(const Situation *situation, const char *move, Error *why) {
    if (strlen(move) != 4 || !strchr("123456", move[0]) || strspn(move + 1, "1234") != 3)
        return false;
    char piece = top_at(situation->fen, move), target = top_at(situation->fen, move + 2);
    if (owner_of(piece) != situation->side)
        return because(why, "%.2s shows no piece of yours. Your reserve is row %d.", move,
                       SIZE + 1 + situation->side);
    if (size_of(target) >= size_of(piece))
        return because(why, "The piece at %.2s is too small to cover the one at %s.", move,
                       move + 2);
    return because(why, "A reserve piece may cover only one of three opposing pieces in a line.");
}

BOARD_STYLE(
    "gobblet",
    "Type the piece's row and column and then its target's, like 2344, or 5112 from a reserve.",
    ink, explain)
