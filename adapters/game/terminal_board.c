#include "adapters/game/terminal_board.h"

#include <ctype.h>
#include <stdlib.h>

#include "adapters/game/picture.h"
#include "protocol/base/text.h"

static void draw_fen(FILE *out, const Board *board) {
    char *fen = text_copy(board->fen);
    text_make_printable(fen);
    fprintf(out, "%s\n", fen);
    free(fen);
}

static const Picture *picture_of(const char *game) {
    static const Picture *const KNOWN[] = {&KALAH_PICTURE, &CLOBBER_PICTURE, &GOBBLET_PICTURE,
                                           &HEX_PICTURE, &LABYRINTH_PICTURE};
    static const Picture UNKNOWN = {"", {"p1", "p2"}, "A move is one word.", draw_fen, NULL};
    for (size_t i = 0; game && i < COUNT(KNOWN); i++)
        if (text_same_name(KNOWN[i]->game, game))
            return KNOWN[i];
    return &UNKNOWN;
}

void board_draw(FILE *out, const Board *board) {
    picture_of(board->game)->draw(out, board);
}

const char *board_side_name(const char *game, int side) {
    return picture_of(game)->sides[side];
}

const char *board_notation(const char *game) {
    return picture_of(game)->notation;
}

void board_explain(const Board *board, int side, const char *move, Error *why) {
    const Picture *picture = picture_of(board->game);
    char *lower = text_copy(move);
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    if (!picture->explain || text_equal(lower, "swap") || text_equal(lower, "pass"))
        error_set(why, "'%.60s' is not allowed here.", move);
    else if (!picture->explain(board, side, lower, why))
        error_set(why, "'%.60s' is not a move. %s", move, picture->notation);
    free(lower);
}
