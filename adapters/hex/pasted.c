// Hex games as people paste them: "1. b2 2. swap-pieces", packed moves such as "c3e5g4", and the
// links of HexWorld and trmph, which hold the whole game and are never opened.
#include <ctype.h>
#include <event2/http.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "adapters/core/records/game_format.h"
#include "adapters/hex/sgf/game.h"
#include "protocol/base/text.h"

static const char DIGITS[] = "0123456789", BLANKS[] = " \t";

typedef enum { STONE, SWAP_PIECES, SWAP_SIDES, PASS, RESIGN, FORFEIT } Action;

typedef struct {
    const char *text;
    Action action;
    int colour; // HEX_NO_COLOUR: the one to move
} Keyword;

// Those with a colon are HexWorld's, where letter case matters.
static const Keyword KEYWORDS[] = {
    {"swap-pieces", SWAP_PIECES, HEX_NO_COLOUR},
    {"swap-sides", SWAP_SIDES, HEX_NO_COLOUR},
    {"swap", SWAP_PIECES, HEX_NO_COLOUR},
    {"pass", PASS, HEX_NO_COLOUR},
    {"resign", RESIGN, HEX_NO_COLOUR},
    {":s", SWAP_PIECES, HEX_NO_COLOUR},
    {":S", SWAP_SIDES, HEX_NO_COLOUR},
    {":p", PASS, HEX_NO_COLOUR},
    {":rb", RESIGN, HEX_BLACK},
    {":rw", RESIGN, HEX_WHITE},
    {":fb", FORFEIT, HEX_BLACK},
    {":fw", FORFEIT, HEX_WHITE},
};

// Skips blanks, commas, and a move number such as "12.".
static const char *next_move(const char *at) {
    at += strspn(at, " \t,");
    size_t digits = strspn(at, DIGITS);
    if (digits > 0 && at[digits] == '.')
        at += digits + 1 + strspn(at + digits + 1, BLANKS);
    return at;
}

// The length of the move that the text starts with, or 0.
static size_t scan_move(const char *text, Keyword *kind) {
    for (size_t i = 0; i < COUNT(KEYWORDS); i++) {
        *kind = KEYWORDS[i];
        if ((*text == ':' ? strncmp : strncasecmp)(text, kind->text, strlen(kind->text)) == 0)
            return strlen(kind->text);
    }
    *kind = (Keyword){"", STONE, HEX_NO_COLOUR};
    size_t digits = isalpha((unsigned char)*text) ? strspn(text + 1, DIGITS) : 0;
    return digits > 0 ? 1 + digits : 0;
}

// Where the moves end: at the end of the text, if it is nothing but moves.
static const char *skip_moves(const char *text) {
    Keyword kind;
    for (size_t length; (length = scan_move(text = next_move(text), &kind)) > 0;)
        text += length;
    return text;
}

static bool make_move(HexBuilder *builder, const char *move, Keyword kind, Error *error) {
    int colour = kind.colour == HEX_NO_COLOUR ? hex_builder_colour_to_move(builder) : kind.colour;
    HexCell cell;
    switch (kind.action) {
    case STONE:
        if (!hex_cell_parse(move, builder->stones.size, &cell, error))
            return fail(error, "it is not on the board");
        return hex_builder_play(builder, cell, colour, error);
    case SWAP_PIECES:
    case SWAP_SIDES:
        return hex_builder_swap(builder, kind.action == SWAP_SIDES, error);
    case PASS:
        hex_builder_give_turn(builder, !colour);
        return true;
    default:
        hex_builder_set_winner(builder, !colour,
                               kind.action == RESIGN ? REASON_RESIGN : REASON_CREDITED);
        return true;
    }
}

// Call hex_game_free whatever the outcome.
static bool read_moves(const char *text, Stones start, int colour, HexGame *game, Error *error) {
    HexBuilder builder = hex_builder_begin(game, start, colour);
    Keyword kind;
    for (size_t length; (length = scan_move(text = next_move(text), &kind)) > 0; text += length) {
        char *move = text_format("%.*s", (int)length, text);
        bool ok = make_move(&builder, move, kind, error) ||
                  fail(error, "illegal move '%.20s': %s", move, error->text);
        free(move);
        if (!ok)
            return false;
    }
    return !*text || fail(error, "expected a move such as c3 at '%.20s'", text);
}

static bool read_position(const char *moves, Stones start, int colour, json_t **record,
                          Error *error) {
    HexGame game;
    bool ok = read_moves(moves, start, colour, &game, error);
    *record = ok ? hex_game_position(&game) : NULL;
    if (ok && game.result != RESULT_NONE) {
        json_object_set_new(*record, "result", json_string(RESULT_NAMES[game.result]));
        json_object_set_new(*record, "reason", json_string(REASON_NAMES[game.reason]));
    }
    hex_game_free(&game);
    return ok;
}

// What follows the '#' of a link: "13r9c1,PLAYED,TAKEN_BACK". The letters after the size only say
// how the board is drawn.
static bool read_fragment(char *fragment, json_t **record, Error *error) {
    char *board = strsep(&fragment, ","), *played = strsep(&fragment, ",");
    board[strspn(board, "0123456789x")] = '\0';
    int size;
    return hex_size_parse(board, "the link's size", &size, error) &&
           read_position(played ? played : "", stones_empty(size), HEX_BLACK, record, error);
}

static bool is_link(const char *word) {
    return strstr(word, "://") || strcasestr(word, "hexworld.org/") ||
           strcasestr(word, "trmph.com/");
}

// Mail and chat programs put links in brackets, and may escape their punctuation.
static bool read_link(const char *link, json_t **record, Error *error) {
    char *plain = must_exist(evhttp_uridecode(link, 0, NULL)), *hash = strchr(plain, '#');
    plain[strcspn(plain, ">)\"")] = '\0';
    bool ok = hash && isdigit((unsigned char)hash[1])
                  ? read_fragment(hash + 1, record, error)
                  : fail(error, "this link does not hold the moves, and links are never opened; "
                                "give the game's SGF, or its HexWorld link");
    free(plain);
    return ok;
}

// Moves alone do not say how large the board is, so they are read on the largest.
static bool read_bare_moves(const char *moves, json_t **record, Error *error) {
    if (strcasestr(moves, "pass") || strstr(moves, ":p"))
        return fail(error, "illegal move 'pass': give the position as a fen or a link");
    if (!read_position(moves, stones_empty(HEX_MOST_SIZE), HEX_BLACK, record, error))
        return false;
    json_object_del(*record, "start");
    json_object_del(json_object_get(*record, "rules"), "Size");
    return true;
}

// Moves, after any words that may follow `position`. Whatever else is left for the engine to judge.
static bool read_list(Words words, json_t **record, Error *error) {
    words_skip(&words, "position");
    bool has_fen = words_skip(&words, "fen") || (words.count > 0 && strchr(words.at[0], '/'));
    Words board = has_fen ? words_take_until(&words, "moves") : (Words){0};
    words_skip(&words, "startpos");
    words_skip(&words, "moves");
    char *fen = words_join(board), *moves = words_join(words);
    Stones start;
    int colour;
    bool ok = true, is_list = *next_move(moves) && !*skip_moves(moves);
    if (is_list && !has_fen && strtol(moves, NULL, 10) > 1)
        ok = fail(error, "these moves do not start at number 1; put a whole game on one line");
    else if (is_list && !has_fen)
        ok = read_bare_moves(moves, record, error);
    else if (is_list && board.count == 2 && strlen(board.at[1]) == 1 &&
             stones_from_fen(fen, &start, &colour, error))
        ok = read_position(moves, start, colour, record, error);
    free(fen);
    free(moves);
    return ok;
}

static bool read_line(const char *line, bool game_is_known, json_t **record, Error *error) {
    char *text = text_format("%.*s", (int)strcspn(line, ";"), line);
    Words all = words_split(text), words = {all.at, 0};
    while (words.count < all.count && all.at[words.count][0] != '#') // up to a comment
        words.count++;
    bool ok = true;
    if (words.count > 0 && is_link(words.at[0]) &&
        (game_is_known || strcasestr(words.at[0], "hex")))
        ok = words_end((Words){words.at + 1, words.count - 1}, error) &&
             read_link(words.at[0], record, error);
    else if (game_is_known)
        ok = read_list(words, record, error);
    free(all.at);
    free(text);
    return ok;
}

static const GameFormat PASTED = {"moves", "hex", .read_line = read_line};
GAME_FORMAT(PASTED)
