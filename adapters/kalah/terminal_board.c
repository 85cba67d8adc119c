#include <stdlib.h>
#include <string.h>

#include "adapters/game/picture.h"

enum { MOST_HOLES = 16 };

// Each row ends with its owner's store.
typedef struct {
    int holes;
    long rows[2][MOST_HOLES + 1];
} Pits;

static Pits read_pits(const char *fen) {
    Pits pits = {.holes = 1};
    for (size_t i = 0; i < strcspn(fen, "/"); i++)
        pits.holes = min(pits.holes + (fen[i] == ','), MOST_HOLES);
    char *at = (char *)fen;
    for (int side = 0; side < 2; side++)
        for (int pit = 0; pit <= pits.holes; pit++) {
            pits.rows[side][pit] = strtol(at, &at, 10);
            at += *at != '\0';
        }
    return pits;
}

// North's row runs from right to left, as it does on the table.
static void draw_row(FILE *out, const Board *board, const Pits *pits, int side, bool labels) {
    long sown = board->last_move && board->last_mover == side ? strtol(board->last_move, 0, 10) : 0;
    paint(out, (Ink)side, "%-7s", labels ? "" : KALAH_PICTURE.sides[side]);
    for (int i = 0; i < pits->holes; i++) {
        int hole = side ? pits->holes - i : i + 1;
        if (labels) {
            paint(out, INK_FAINT, " %2d  ", hole);
            continue;
        }
        fputc(hole == sown ? '[' : '(', out);
        paint(out, (Ink)side, "%2ld", pits->rows[side][hole - 1]);
        fputs(hole == sown ? "] " : ") ", out);
    }
    fputc('\n', out);
}

static void draw(FILE *out, const Board *board) {
    Pits pits = read_pits(board->fen);
    draw_row(out, board, &pits, 1, true);
    draw_row(out, board, &pits, 1, false);
    paint(out, INK_P2, "|%3ld |", pits.rows[1][pits.holes]);
    fprintf(out, "%*s", 5 * pits.holes + 1, "");
    paint(out, INK_P1, "|%3ld |", pits.rows[0][pits.holes]);
    fputc('\n', out);
    draw_row(out, board, &pits, 0, false);
    draw_row(out, board, &pits, 0, true);
}

static bool explain(const Board *board, int side, const char *move, Error *why) {
    Pits pits = read_pits(board->fen);
    long hole = strtol(move, NULL, 10);
    if (move[strspn(move, "0123456789")])
        return false;
    if (hole < 1 || hole > pits.holes)
        return because(why, "There is no hole %.20s: yours are 1 to %d.", move, pits.holes);
    return pits.rows[side][hole - 1] == 0 && because(why, "Hole %ld is empty.", hole);
}

const Picture KALAH_PICTURE = {
    "kalah", {"South", "North"}, "Type the number of one of your holes, like 3.", draw, explain};
