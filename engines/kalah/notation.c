// `6,6,6,6,6,6/0/6,6,6,6,6,6/0 s`: South's holes and store, North's holes and store, and the side.
#include <ctype.h>

#include "engines/core/game.h"
#include "engines/core/grid.h"
#include "protocol/base/text.h"

// Reads numbers separated by commas, up to a slash or the end. Returns how many, or 0.
static int parse_numbers(const char **text, uint16_t *numbers, int most, Error *error) {
    for (int count = 0; count < most; ++*text) {
        char *end;
        long number = isdigit((unsigned char)**text) ? strtol(*text, &end, 10) : -1;
        if (number < 0 || number > MAX_STONES)
            return fail(error, "expected a count from 0 to %d at '%.20s'", MAX_STONES, *text);
        numbers[count++] = (uint16_t)number;
        *text = end;
        if (*end != ',')
            return count;
    }
    return fail(error, most == 1 ? "a store is one number" : "a row has at most 16 holes");
}

static bool skip_slash(const char **text, Error *error) {
    return **text == '/' ? ++*text != NULL : fail(error, "expected '/' at '%.20s'", *text);
}

static bool parse_board(Position *position, const char *text, Error *error) {
    for (int side = SOUTH; side <= NORTH; side++) {
        uint16_t row[MAX_HOLES] = {0};
        int holes = parse_numbers(&text, row, MAX_HOLES, error);
        if (!holes || !skip_slash(&text, error) ||
            !parse_numbers(&text, &position->stores[side], 1, error) ||
            (side == SOUTH && !skip_slash(&text, error)))
            return false;
        if (side == NORTH && holes != position->holes)
            return fail(error, "South has %d holes, but North has %d", position->holes, holes);
        position->holes = (uint8_t)holes;
        memcpy(&position->rows[side], row, sizeof row);
        position->stones += position->stores[side];
        for (int hole = 0; hole < holes; hole++)
            position->stones += row[hole];
    }
    if (position->stones > MAX_STONES)
        return fail(error, "there are %d stones; the most is %d", position->stones, MAX_STONES);
    return !*text || fail(error, "unexpected '%.20s' after North's store", text);
}

bool position_parse(Position *position, Words fen, Error *error) {
    *position = (Position){0};
    const char *board = words_take(&fen);
    int side;
    if (!parse_board(position, board ? board : "", error) || !take_side(&fen, "sn", &side, error))
        return false;
    position->side = (uint8_t)side;
    position->pie = words_skip(&fen, "pie");
    sweep_rows(position);
    return words_end(fen, error);
}

void position_write(FILE *out, const Position *position) {
    for (int side = SOUTH; side <= NORTH; side++) {
        for (int hole = 0; hole < position->holes; hole++)
            fprintf(out, hole ? ",%d" : "%d", position->rows[side][hole]);
        fprintf(out, side == SOUTH ? "/%d/" : "/%d", position->stores[side]);
    }
    fprintf(out, " %c%s", "sn"[position->side], position -> pie ? " pie" : "");
}

// North's row runs from right to left, as it does on the table.
static void draw_row(FILE *out, const Position *position, int side, bool numbers) {
    fprintf(out, "%-6s", numbers ? "" : side == SOUTH ? "South" : "North");
    for (int i = 0; i < position->holes; i++) {
        int hole = side == SOUTH ? i : position->holes - 1 - i;
        fprintf(out, numbers ? " %2d  " : "(%2d) ",
                numbers ? hole + 1 : position->rows[side][hole]);
    }
    fputc('\n', out);
}

void position_draw(FILE *out, const Position *position) {
    draw_row(out, position, NORTH, true);
    draw_row(out, position, NORTH, false);
    fprintf(out, "[%3d] %*s[%3d]\n", position->stores[NORTH], 5 * position->holes, "",
            position->stores[SOUTH]);
    draw_row(out, position, SOUTH, false);
    draw_row(out, position, SOUTH, true);
}

Move move_parse(const Position *position, const char *text) {
    if (text_same_name(text, "swap"))
        return SWAP;
    char *end;
    long number = strtol(text, &end, 10);
    bool plain = text[0] >= '1' && text[0] <= '9' && !*end;
    return plain && number <= position->holes ? (Move)(number - 1) : NO_MOVE;
}

MoveText move_text(const Position *position, Move move) {
    (void)position;
    if (move == SWAP)
        return (MoveText){"swap"};
    int number = move + 1;
    return number < 10 ? (MoveText){{(char)('0' + number)}}
                       : (MoveText){{'1', (char)('0' + number - 10)}};
}

const char *move_broken_rule(const Position *position, const char *text) {
    Move move = move_parse(position, text);
    if (move == NO_MOVE)
        return NULL;
    if (move != SWAP)
        return "that hole is empty";
    return rules.pie || position->pie ? "only North may swap, straight after South's first turn"
                                      : "there is no swap without the rule Pie";
}
