#include <ctype.h>
#include <string.h>

#include "adapters/game/picture.h"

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

static void draw(FILE *out, const Board *board) {
    Tops tops = read_tops(board->fen);
    const char *last =
        board->last_move && strlen(board->last_move) == 4 ? board->last_move : "....";
    paint(out, INK_FAINT, "     1   2   3   4\n");
    for (int row = 0; row < SIZE + 2; row++) {
        paint(out, INK_FAINT, "%s%2d ", row == SIZE ? "\n" : "", row + 1);
        for (int column = 0; column < (row < SIZE ? SIZE : STACKS); column++) {
            char piece = tops.at[row][column], name[] = {(char)('1' + row), (char)('1' + column)};
            char text[] = {"WB"[owner_of(piece) > 0], (char)('0' + size_of(piece)), '\0'};
            bool marked = memcmp(last, name, 2) == 0 || memcmp(last + 2, name, 2) == 0;
            if (piece == '-')
                paint_cell(out, INK_FAINT, " .", marked);
            else
                paint_cell(out, (Ink)owner_of(piece), text, marked);
        }
        if (row >= SIZE)
            fprintf(out, "  %s's reserve", GOBBLET_PICTURE.sides[row - SIZE]);
        fputc('\n', out);
    }
}

static bool explain(const Board *board, int side, const char *move, Error *why) {
    if (strlen(move) != 4 || !strchr("123456", move[0]) || strspn(move + 1, "1234") != 3)
        return false;
    Tops tops = read_tops(board->fen);
    char piece = tops.at[move[0] - '1'][move[1] - '1'];
    char target = tops.at[move[2] - '1'][move[3] - '1'];
    if (owner_of(piece) != side)
        return because(why, "%.2s shows no piece of yours. Your reserve is row %d.", move,
                       SIZE + 1 + side);
    if (size_of(target) >= size_of(piece))
        return because(why, "The piece at %.2s is too small to cover the one at %s.", move,
                       move + 2);
    return because(why, "A reserve piece may cover only one of three opposing pieces in a line.");
}

const Picture GOBBLET_PICTURE = {
    "gobblet",
    {"White", "Black"},
    "Type the piece's row and column and then its target's, like 2344, or 5112 from a reserve.",
    draw,
    explain};
