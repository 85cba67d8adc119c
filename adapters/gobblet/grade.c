// What `plywood grade` says of Gobblet's moves.
#include <ctype.h>
#include <string.h>

#include "adapters/commands/grade/hooks.h"

enum { SIZE = 4, CELLS = SIZE * SIZE };
enum {
    GOBBLE = 1,
    FROM_RESERVE = 2,
    UNCOVERS = 4,
    ROW = 8,
    COLUMN = 16,
    FALLING = 32,
    RISING = 64
};

static const Theme THEMES[] = {
    {"gobbles", "a piece on the board to gobble a smaller one, of either colour"},
    {"gobbles from the reserve",
     "a reserve piece to gobble, which it may if the smaller piece is one of an opposing three"},
    {"uncovers a piece", "a move that uncovers a piece, which then counts again"},
    {NULL, "four in a row across the board"},
    {NULL, "four in a column"},
    {NULL, "four on the diagonal from 11 to 44"},
    {NULL, "four on the diagonal from 14 to 41"},
};

typedef struct {
    int height[CELLS];
    char top[CELLS]; // 'W', 'B' or '-'
} Piles;

static Piles read_fen(const char *fen) {
    Piles piles;
    for (int cell = 0; cell < CELLS; cell++) {
        int length = (int)strcspn(fen, ",/ ");
        char top = length ? fen[length - 1] : '-';
        piles.height[cell] = top == '-' ? 0 : length;
        piles.top[cell] = top == '-' ? '-' : isupper((unsigned char)top) ? 'W' : 'B';
        fen += length + (fen[length] != '\0');
    }
    return piles;
}

static bool is_one_colour(const Piles *piles, int first, int step) {
    for (int i = 1; i < SIZE; i++)
        if (piles->top[first + i * step] != piles->top[first])
            return false;
    return piles->top[first] != '-';
}

// Which way the line runs that the referee has found.
static unsigned direction_of_four(const char *fen) {
    Piles piles = read_fen(fen);
    unsigned themes = (is_one_colour(&piles, 0, SIZE + 1) ? FALLING : 0) |
                      (is_one_colour(&piles, SIZE - 1, SIZE - 1) ? RISING : 0);
    for (int i = 0; i < SIZE; i++)
        themes |= (is_one_colour(&piles, SIZE * i, 1) ? ROW : 0) |
                  (is_one_colour(&piles, i, SIZE) ? COLUMN : 0);
    return themes;
}

static int cell_of(const char *digits) {
    return SIZE * (digits[0] - '1') + digits[1] - '1';
}

static unsigned themes_of(const char *fen, const char *move, const Situation *after) {
    Piles piles = read_fen(fen);
    bool is_reserve = cell_of(move) >= CELLS;
    unsigned themes = after->result == RESULT_NONE ? 0 : direction_of_four(after->fen);
    if (piles.height[cell_of(move + 2)] > 0)
        themes |= is_reserve ? FROM_RESERVE : GOBBLE;
    return themes | (!is_reserve && piles.height[cell_of(move)] > 1 ? UNCOVERS : 0);
}

GRADE_HOOKS("gobblet", THEME_TABLE(THEMES), themes_of)
