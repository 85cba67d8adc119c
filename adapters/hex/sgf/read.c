// Turns the main line of an SGF game into a HexGame.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/hex/sgf/game.h"
#include "protocol/base/text.h"

enum { NO_COLOUR = -1 };

typedef struct {
    const SgfMainLine *line;
    HexGame *game;
    Stones stones;
    int to_move;
    bool tags_reversed;    // Little Golem tags the first player's moves W
    bool swap_is_of_sides; // as HexGui up to 0.9 means `swap-pieces`
    bool exchanged;        // since a swap of sides, the file's board is the mirror of ours
} Reader;

void hex_game_free(HexGame *game) {
    words_clear(&game->names);
    words_clear(&game->moves);
}

static int colour_named(const char *letter) {
    return text_same_name(letter, "B")   ? HEX_BLACK
           : text_same_name(letter, "W") ? HEX_WHITE
                                         : NO_COLOUR;
}

// The first move from this index on, or NULL.
static const SgfProperty *next_move(const SgfMainLine *line, size_t index) {
    for (; index < line->count; index++)
        if (colour_named(line->at[index].name) != NO_COLOUR)
            return &line->at[index];
    return NULL;
}

static bool is_two_letters(const char *text) {
    return strlen(text) == 2 && isalpha((unsigned char)text[0]) && isalpha((unsigned char)text[1]);
}

static bool read_cell(const Reader *reader, const char *text, HexCell *cell, Error *error) {
    HexName name = {""};
    if (is_two_letters(text))
        name = hex_cell_name((HexCell){tolower(text[0]) - 'a', tolower(text[1]) - 'a'});
    if (!hex_cell_parse(*name.text ? name.text : text, reader->stones.size, cell, error))
        return false;
    if (reader->exchanged)
        *cell = hex_cell_mirrored(*cell);
    return true;
}

// A record has one start position, and then the sides alternate. So after a set-up or a move out of
// turn, the board as it stands becomes the start position.
static void start_here(Reader *reader, int colour) {
    HexGame *game = reader->game;
    game->shortened |= game->moves.count > 0;
    words_clear(&game->moves);
    game->start = reader->stones;
    game->first_colour = reader->to_move = colour;
}

// A value is a cell, or a rectangle such as a1:c2.
static bool set_up(Reader *reader, const SgfProperty *property, Error *error) {
    int colour = colour_named(property->name + 1);
    char *first = text_copy(property->value), *colon = strchr(first, ':');
    if (colon)
        *colon = '\0';
    HexCell from, to;
    bool ok = read_cell(reader, first, &from, error) &&
              read_cell(reader, colon ? colon + 1 : first, &to, error);
    free(first);
    if (!ok)
        return false;
    for (int row = min(from.row, to.row); row <= max(from.row, to.row); row++)
        for (int col = min(from.col, to.col); col <= max(from.col, to.col); col++)
            reader->stones.at[row][col] =
                colour == NO_COLOUR ? HEX_EMPTY : hex_symbol(colour ^ reader->exchanged);
    start_here(reader, reader->to_move);
    return true;
}

static void add_move(Reader *reader, int colour, const char *move) {
    if (colour != reader->to_move)
        start_here(reader, colour);
    words_append(&reader->game->moves, move);
    reader->to_move = !colour;
}

// If the file does not say which swap it means, the colour that moves next does.
static bool swap(Reader *reader, size_t index, Error *error) {
    const SgfProperty *move = &reader->line->at[index], *next = next_move(reader->line, index + 1);
    if (stones_count(&reader->stones) != 1 || reader->game->moves.count > 1)
        return fail(error, "only the first stone can be swapped");
    add_move(reader, HEX_WHITE, "swap");
    reader->stones = stones_exchanged(&reader->stones);
    reader->exchanged = reader->swap_is_of_sides || text_same_name(move->value, "swap-sides") ||
                        (next && !reader->tags_reversed && text_equal(next->name, move->name));
    return true;
}

static bool read_move(Reader *reader, size_t index, Error *error) {
    const char *text = reader->line->at[index].value;
    int colour =
        colour_named(reader->line->at[index].name) ^ reader->tags_reversed ^ reader->exchanged;
    HexGame *game = reader->game;
    if (hex_is_swap(text))
        return swap(reader, index, error);
    if (text_same_name(text, "resign") || text_same_name(text, "forfeit")) {
        game->result = win_for(!colour);
        game->reason = text_same_name(text, "resign") ? REASON_RESIGN : REASON_CREDITED;
    } else if (*text && !text_same_name(text, "pass")) {
        Stones after = reader->stones;
        HexCell cell;
        if (!read_cell(reader, text, &cell, error))
            return false;
        if (!stones_place(&after, cell, colour, error))
            return fail(error, "the cell is occupied");
        add_move(reader, colour, hex_cell_name(cell).text);
        reader->stones = after;
    }
    return true;
}

static bool read_property(Reader *reader, size_t index, Error *error) {
    static const char *const SET_UPS[] = {"AB", "AW", "AE"};
    const SgfProperty *property = &reader->line->at[index];
    if (colour_named(property->name) != NO_COLOUR)
        return read_move(reader, index, error);
    if (names_find(NAMES(SET_UPS), property->name) >= 0)
        return set_up(reader, property, error);
    int named = colour_named((char[]){property->value[0], '\0'});
    if (text_equal(property->name, "PL") && named != NO_COLOUR &&
        (named ^ reader->exchanged) != reader->to_move)
        start_here(reader, named ^ reader->exchanged);
    return true;
}

// RE, as in `B+T`. Little Golem's colours here are those of PB and PW, and not of its moves.
static void read_result(const Reader *reader) {
    const char *text = sgf_value(reader->line, "RE"), *plus = strchr(text, '+');
    int winner = colour_named((char[]){text[0], '\0'}),
        how = plus ? toupper((unsigned char)plus[1]) : 0;
    HexGame *game = reader->game;
    if (game->result != RESULT_NONE)
        return;
    if (winner != NO_COLOUR) {
        game->result = win_for(winner ^ reader->exchanged);
        game->reason = how == 'T' ? REASON_TIME : how == 'R' ? REASON_RESIGN : REASON_CREDITED;
    } else if (text_equal(text, "0") || text_same_name(text, "Draw")) {
        game->result = RESULT_DRAW;
        game->reason = REASON_MAXMOVES;
    }
}

static bool read_size(const char *text, int *size, Error *error) {
    const char *colon = strchr(text, ':');
    int64_t side = HEX_DEFAULT_SIZE;
    size_t length = colon ? (size_t)(colon - text) : 0;
    if (colon && (strlen(colon + 1) != length || strncmp(text, colon + 1, length) != 0))
        return fail(error, "the board must be square, not SZ[%.20s]", text);
    if (*text &&
        !parse_integer(colon ? colon + 1 : text, "SZ", HEX_LEAST_SIZE, HEX_MOST_SIZE, &side, error))
        return false;
    *size = (int)side;
    return true;
}

static bool read_heading(Reader *reader, Error *error) {
    const SgfMainLine *line = reader->line;
    const char *kind = sgf_value(line, "GM"),
               *minor = text_after(sgf_value(line, "AP"), "HexGui:0.");
    const SgfProperty *first = next_move(line, 0);
    int size;
    if (*kind && !text_equal(kind, "11"))
        return fail(error, "GM[%.20s] is not Hex, which is GM[11]", kind);
    if (!*kind && text_after(sgf_value(line, "EV"), "havannah"))
        return fail(error, "this is a game of Havannah, not Hex");
    if (!read_size(sgf_value(line, "SZ"), &size, error))
        return false;
    reader->stones = reader->game->start = stones_empty(size);
    reader->swap_is_of_sides = minor && strspn(minor, "0123456789") == 1;
    reader->tags_reversed =
        !*kind && first && text_equal(first->name, "W") && !*sgf_value(line, "AB") &&
        (is_two_letters(first->value) || text_same_name(first->value, "resign"));
    const char *black = sgf_value(line, "PB"), *white = sgf_value(line, "PW");
    words_append(&reader->game->names, *black ? black : "Black");
    words_append(&reader->game->names, *white ? white : "White");
    return true;
}

bool sgf_read_game(const SgfMainLine *line, HexGame *game, int *line_at_fault, Error *error) {
    *game = (HexGame){.result = RESULT_NONE};
    Reader reader = {line, game};
    if (!read_heading(&reader, error))
        return false;
    for (size_t i = 0; i < line->count; i++) {
        if (!read_property(&reader, i, error)) {
            *line_at_fault = line->at[i].line;
            return fail(error, "%s[%.40s]: %s", line->at[i].name, line->at[i].value, error->text);
        }
    }
    read_result(&reader);
    return true;
}
