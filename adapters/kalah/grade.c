// Kalah's endgames for `plywood grade`, and the names of what happens in them.
#include <stdlib.h>
#include <string.h>

#include "adapters/commands/grade/hooks.h"
#include "adapters/kalah/board.h"

enum { FEWEST_STONES = 3, MOST_STONES = 9, ONE_LAP_IN = 8 };
enum { EXTRA_TURN = 1, CAPTURE = 2, EMPTY_LANDING = 4, OWN_EMPTY_HOLE = 8, SWEEP = 16, LAP = 32 };

static const Theme THEMES[] = {
    {"extra turn", "an extra turn: after a last stone in its store, the same side moves again"},
    {"capture", "a capture: a last stone in an empty hole of its own goes to the store, with all "
                "those in the opposite hole"},
    {"no capture", "a last stone in an empty hole that faces an empty one. That is no capture, and "
                   "the stone stays"},
    {NULL, "a capture, or a last stone that would be one if the opposite hole were not empty. "
           "Check which hole is opposite"},
    {"final sweep", "the final sweep: when either row is empty, the stones in the other go to "
                    "their owner's store"},
    {NULL, "a sowing that goes round the board, which skips the opponent's store"},
};

// Returns the side to move.
static int read_fen(const char *fen, KalahBoard *board) {
    char *at = (char *)fen;
    for (int side = KALAH_SOUTH; side <= KALAH_NORTH; side++) {
        board->holes = 0;
        do
            board->rows[side][board->holes++] = (int)strtol(at, &at, 10);
        while (*at++ == ',' && board->holes < KALAH_MOST_HOLES);
        board->stores[side] = (int)strtol(at, &at, 10);
        at++;
    }
    return *at == 'n';
}

// A few stones, mostly near the stores so that the game soon ends. The stores leave it close.
static char *make_endgame(const char *start, uint64_t *random) {
    KalahBoard board = {0};
    read_fen(start, &board);
    int holes = board.holes, half = holes * board.rows[0][0], own[2] = {0, 0};
    board = (KalahBoard){holes};
    int stones = FEWEST_STONES + roll(random, MOST_STONES - FEWEST_STONES + 1);
    for (int placed = 0; placed < stones; placed++) {
        int side = placed < 2 ? placed : roll(random, 2);
        int first = roll(random, holes), second = roll(random, holes);
        board.rows[side][placed % 3 ? max(first, second) : first]++;
        own[side]++;
    }
    int mover = roll(random, 2);
    if (roll(random, ONE_LAP_IN) == 0) { // the opponent's one move goes round to its first hole
        memset(board.rows[!mover], 0, sizeof board.rows[0]);
        board.rows[!mover][holes - 1] = holes + 2;
        own[!mover] = 3;
        own[mover] += holes - 1;
    }
    int in_play = own[0] + own[1], shortfall = clamp(own[0] + roll(random, 5) - 2, 0, in_play);
    board.stores[0] = max(half - shortfall, 0);
    board.stores[1] = max(half - (in_play - shortfall), 0);
    return kalah_board_fen(&board, mover, false);
}

static int sign(int number) {
    return (number > 0) - (number < 0);
}

// Follows the last stone, as an animation would. A sowing of more than a lap gets no other theme.
static unsigned themes_of(const char *fen, const char *move, const Situation *after) {
    KalahBoard board = {0};
    int side = read_fen(fen, &board), holes = board.holes, hole = (int)strtol(move, NULL, 10) - 1;
    int lap = 2 * holes + 1, stones = hole < 0 ? 0 : board.rows[side][hole], last = hole + stones;
    if (stones == 0 || stones >= lap)
        return stones ? LAP : 0;
    bool has_lapped = last >= lap;
    unsigned themes = has_lapped ? LAP : last == holes ? EXTRA_TURN : 0;
    int lead = board.stores[side] + (last >= holes) - board.stores[!side];
    last %= lap;
    if (last < holes && board.rows[side][last] == 0) {
        int opposite = board.rows[!side][holes - 1 - last] + has_lapped;
        themes |= OWN_EMPTY_HOLE | (opposite ? CAPTURE : EMPTY_LANDING);
        lead += opposite ? opposite + 1 : 0;
    }
    if (after->result == RESULT_NONE)
        return themes;
    int margin = (int)strtol(after->score, NULL, 10) * (side == KALAH_SOUTH ? 1 : -1);
    return (themes & ~(unsigned)EXTRA_TURN) | (sign(lead) != sign(margin) ? SWEEP : 0);
}

static void write_row(FILE *out, const KalahBoard *board, int side) {
    for (int hole = 0; hole < board->holes; hole++)
        fprintf(out, "%s%d", hole ? ", " : "[", board->rows[side][hole]);
    fputs("], ", out);
}

static void write_call(FILE *out, const char *fen, const char *played, const char *right) {
    KalahBoard board = {0};
    int side = read_fen(fen, &board);
    fputs("Counting holes from 0, move(", out);
    write_row(out, &board, side);
    write_row(out, &board, !side);
    fprintf(out, "%d, %d, t) gave %ld, not %ld.\n", board.stores[side], board.stores[!side],
            strtol(played, NULL, 10) - 1, strtol(right, NULL, 10) - 1);
}

// A program need not know that a majority of the stones wins, so its games are played out.
GRADE_HOOKS("kalah", "Majority=false", make_endgame, THEME_TABLE(THEMES), themes_of, write_call,
            SWEEP)
