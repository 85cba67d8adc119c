#include "adapters/kalah/board.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/text/text_builder.h"
#include "protocol/base/text.h"

enum { MOST_STONES = 9999 };

// Reads numbers separated by commas, which must be followed by `ending`. Returns how many, or 0.
static int read_numbers(const char *text, const char *ending, int *numbers, Error *error) {
    for (int count = 0; count < KALAH_MOST_NUMBERS; text++) {
        char *end;
        text += strspn(text, " ");
        long number = isdigit((unsigned char)*text) ? strtol(text, &end, 10) : -1;
        if (number < 0 || number > MOST_STONES)
            return fail(error, "expected a number of stones at '%.20s'", text);
        numbers[count++] = (int)number;
        text = end + strspn(end, " ");
        if (text_equal(text, ending))
            return count;
        if (*text != ',')
            return fail(error, "the board breaks off at '%.20s'", text);
    }
    return fail(error, "a row has at most %d holes", KALAH_MOST_HOLES);
}

static void set_side(KalahBoard *board, int side, const int *row, int store) {
    memcpy(board->rows[side], row, (size_t)board->holes * sizeof *row);
    board->stores[side] = store;
}

bool kalah_board_from_kgp(const char *text, KalahBoard *board, Error *error) {
    int numbers[KALAH_MOST_NUMBERS] = {0};
    if (*text != '<')
        return fail(error, "a board starts with '<'");
    int count = read_numbers(text + 1, ">", numbers, error), holes = numbers[0];
    if (count == 0)
        return false;
    if (holes == 0 || count != 2 * holes + 3)
        return fail(error, "%d numbers do not make a board of %d holes", count, holes);
    board->holes = holes;
    set_side(board, KALAH_SOUTH, numbers + 3, numbers[1]);
    set_side(board, KALAH_NORTH, numbers + 3 + holes, numbers[2]);
    return true;
}

bool kalah_board_from_mankalah(const char *text, KalahBoard *board, Error *error) {
    int numbers[KALAH_MOST_NUMBERS] = {0};
    int count = read_numbers(text, "", numbers, error), holes = count / 2 - 1;
    if (count == 0)
        return false;
    if (holes < 1 || count % 2)
        return fail(error, "%d numbers do not make two rows with their stores", count);
    board->holes = holes;
    set_side(board, KALAH_NORTH, numbers, numbers[holes]);
    set_side(board, KALAH_SOUTH, numbers + holes + 1, numbers[count - 1]);
    return true;
}

char *kalah_board_fen(const KalahBoard *board, int side, bool pie) {
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    for (int owner = KALAH_SOUTH; owner <= KALAH_NORTH; owner++) {
        for (int hole = 0; hole < board->holes; hole++)
            fprintf(out, hole ? ",%d" : "%d", board->rows[owner][hole]);
        fprintf(out, owner == KALAH_SOUTH ? "/%d/" : "/%d", board->stores[owner]);
    }
    fprintf(out, " %c%s", "sn"[side], pie ? " pie" : "");
    return text_end(&builder);
}

char *kalah_fen_to_kgp(const char *fen) {
    char *copy = text_copy(fen), *rest = copy;
    const char *rows[2], *stores[2];
    for (int side = KALAH_SOUTH; side <= KALAH_NORTH; side++) {
        rows[side] = strsep(&rest, "/");
        stores[side] = strsep(&rest, "/ ");
    }
    int holes = 1, mover = rest && *rest == 'n';
    for (const char *at = rows[0]; *at; at++)
        holes += *at == ',';
    char *board = text_format("<%d,%s,%s,%s,%s>", holes, stores[mover], stores[!mover], rows[mover],
                              rows[!mover]);
    free(copy);
    return board;
}

int kalah_board_any_hole(const KalahBoard *board, int side) {
    int hole = board->holes;
    while (hole > 0 && board->rows[side][hole - 1] == 0)
        hole--;
    return hole;
}
