// Gobblet at the terminal: colours for the engine's drawing, and why a move is illegal.
#include <ctype.h>
#include <string.h>

#include "adapters/core/game/terminal_board.h"

enum { SIZE = 4, STACKS = 3 };

// The visible pieces as in a fen, or '-'. The reserves follow as two more rows, as in a move.
typedef struct {
    char at[SIZE + 2][SIZE];
} Tops;

static Tops read_tops(const char *fen) {
    Tops tops;
    memset(&tops, '-', sizeof tops);
    for (int cell = 0; cell < SIZE * SIZE && *fen; cell++) {
        size_t length = strcspn(fen, ",/ ");
        if (length > 0)
            tops.at[cell / SIZE][cell % SIZE] = fen[length - 1];
        fen += length + (fen[length] != '\0');
    }
    for (int side = 0; side < 2 && strlen(fen) > STACKS; side++, fen += STACKS + 1)
        for (int stack = 0; stack < STACKS; stack++)
            if (fen[stack] != '0')
                tops.at[SIZE + side][stack] = (char)("Aa"[side] + fen[stack] - '1');
    return tops;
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
    Tops tops = read_tops(situation->fen);
    char piece = tops.at[move[0] - '1'][move[1] - '1'];
    char target = tops.at[move[2] - '1'][move[3] - '1'];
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
