// `-,-,-,-/-,bC,-,-/... 444 444 w`: each cell's pile from the bottom up, the reserves, and the
// side. Moves are the course's four digits.
#include "engines/core/game.h"
#include "engines/core/grid.h"

static const char LETTERS[] = "ABCDabcd";
static const char *const SIDE_NAMES[] = {"White", "Black"};

static bool parse_pile(Position *position, int cell, const char *pile, size_t length,
                       Error *error) {
    int row = cell / 4 + 1, col = cell % 4 + 1;
    if (length == 0)
        return fail(error, "row %d, column %d: expected a pile, or '-'", row, col);
    if (length == 1 && pile[0] == '-')
        return true;
    for (size_t i = 0; i < length; i++) {
        const char *letter = strchr(LETTERS, pile[i]);
        if (!letter)
            return fail(error, "row %d, column %d: '%c' is not a piece", row, col, pile[i]);
        int side = (int)(letter - LETTERS) / SIZES, size = (int)(letter - LETTERS) % SIZES;
        if (blocked_for(position, size) >> cell & 1)
            return fail(error, "row %d, column %d: '%c' is too small to cover what is under it",
                        row, col, pile[i]);
        position->pieces[side][size] |= (Cells)(1U << cell);
    }
    return true;
}

static bool parse_board(Position *position, const char *text, Error *error) {
    for (int cell = 0; cell < CELLS; cell++) {
        size_t length = strcspn(text, ",/");
        if (!parse_pile(position, cell, text, length, error))
            return false;
        if (text[length] != (cell == CELLS - 1 ? '\0' : cell % 4 == 3 ? '/' : ','))
            return fail(error, "row %d: the board is four rows of four cells", cell / 4 + 1);
        text += length + 1;
    }
    return true;
}

static bool parse_stacks(Position *position, int side, const char *text, Error *error) {
    if (!text || strlen(text) != STACKS || strspn(text, "01234") != STACKS)
        return fail(error, "%s's reserve must be three heights from 0 to 4, not '%.60s'",
                    SIDE_NAMES[side], text ? text : "");
    for (int stack = 0; stack < STACKS; stack++)
        position->stacks[side][stack] = (uint8_t)(text[stack] - '0');
    for (int size = 0; size < SIZES; size++) {
        int pieces = count_bits(position->pieces[side][size]);
        for (int stack = 0; stack < STACKS; stack++)
            pieces += position->stacks[side][stack] > size;
        if (pieces != STACKS)
            return fail(error, "with the reserve '%s', %s has %d pieces '%c' instead of 3", text,
                        SIDE_NAMES[side], pieces, LETTERS[SIZES * side + size]);
    }
    return true;
}

bool position_parse(Position *position, Words fen, Error *error) {
    *position = (Position){0};
    const char *board = words_take(&fen);
    int side;
    if (!parse_board(position, board ? board : "", error) ||
        !parse_stacks(position, WHITE, words_take(&fen), error) ||
        !parse_stacks(position, BLACK, words_take(&fen), error) ||
        !take_side(&fen, "wb", &side, error))
        return false;
    position->side = (uint8_t)side;
    find_visible(position);
    set_line_result(position);
    return words_end(fen, error);
}

static const char *pile_text(const Position *position, int cell, char text[SIZES + 1]) {
    int length = 0;
    for (int size = 0; size < SIZES; size++)
        for (int side = WHITE; side <= BLACK; side++)
            if (position->pieces[side][size] >> cell & 1)
                text[length++] = LETTERS[SIZES * side + size];
    text[length] = '\0';
    return length ? text : "-";
}

void position_write(FILE *out, const Position *position) {
    char text[SIZES + 1];
    for (int cell = 0; cell < CELLS; cell++)
        fprintf(out, "%s%s",
                cell == 0  ? ""
                : cell % 4 ? ","
                           : "/",
                pile_text(position, cell, text));
    for (int side = WHITE; side <= BLACK; side++) {
        const uint8_t *stacks = position->stacks[side];
        fprintf(out, " %d%d%d", stacks[0], stacks[1], stacks[2]);
    }
    fprintf(out, " %c", "wb"[position->side]);
}

void position_draw(FILE *out, const Position *position) {
    char text[SIZES + 1];
    fputs("      1    2    3    4\n", out);
    for (int row = 0; row < 4; row++) {
        fprintf(out, "%d ", row + 1);
        for (int col = 0; col < 4; col++)
            fprintf(out, " %4s", pile_text(position, 4 * row + col, text));
        fputc('\n', out);
    }
    for (int side = WHITE; side <= BLACK; side++) {
        fprintf(out, "%d ", 5 + side);
        for (int stack = 0; stack < STACKS; stack++) {
            int height = position->stacks[side][stack];
            fprintf(out, " %4c", height ? LETTERS[SIZES * side + height - 1] : '-');
        }
        fprintf(out, "   %s's reserve\n", SIDE_NAMES[side]);
    }
}

Move move_parse(const Position *position, const char *text) {
    (void)position;
    if (strlen(text) != 4 || !strchr("123456", text[0]) || strspn(text + 1, "1234") != 3)
        return NO_MOVE;
    int row = text[0] - '1', col = text[1] - '1', target = 4 * (text[2] - '1') + text[3] - '1';
    if (row >= 4 && col >= STACKS)
        return NO_MOVE;
    return (Move)(CELLS * (row < 4 ? 4 * row + col : stack_source(row - 4, col)) + target);
}

MoveText move_text(const Position *position, Move move) {
    (void)position;
    int source = move / CELLS, target = move % CELLS;
    int row = source < CELLS ? source / 4 : 4 + (source - CELLS) / STACKS;
    int col = source < CELLS ? source % 4 : (source - CELLS) % STACKS;
    return (MoveText){
        {(char)('1' + row), (char)('1' + col), (char)('1' + target / 4), (char)('1' + target % 4)}};
}

static const char *fault_of_source(const Position *position, int source) {
    int side = position->side;
    if (source >= CELLS && (source - CELLS) / STACKS != side)
        return side == WHITE ? "that is Black's reserve; White's is row 5"
                             : "that is White's reserve; Black's is row 6";
    if (source >= CELLS)
        return size_at_source(position, source) < 0 ? "that reserve stack is empty" : NULL;
    if (position->visible[!side] >> source & 1)
        return "the top piece of that cell is the opponent's";
    return position->visible[side] >> source & 1 ? NULL : "there is no piece on that cell to move";
}

const char *move_broken_rule(const Position *position, const char *text) {
    Move move = move_parse(position, text);
    if (move == NO_MOVE)
        return NULL;
    int source = move / CELLS, target = move % CELLS;
    if (fault_of_source(position, source))
        return fault_of_source(position, source);
    if (source == target)
        return "a piece must move to another cell";
    if (blocked_for(position, size_at_source(position, source)) >> target & 1)
        return "a piece may cover only a smaller one";
    return position->visible[position->side] >> target & 1
               ? "a piece from the reserve may not cover its own colour"
               : "a piece from the reserve may cover only one of three opposing pieces in a line";
}
