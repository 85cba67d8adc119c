// Reads Hex games in SGF, as HexGui, Little Golem and benzene write it.
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/keymap.h"
#include "adapters/hex/sgf/game.h"
#include "adapters/hex/sgf/syntax.h"
#include "protocol/base/text.h"

enum { MOST_LINES = 200 }; // each repeats the way to it, so a large tree would take much memory

typedef struct {
    const SgfMainLine *line;
    HexBuilder builder;
    bool tags_reversed; // Little Golem tags the first player's moves W
    const char *hexgui; // the version of HexGui that wrote the file, or NULL
} Reader;

static int colour_named(const char *letter) {
    return text_same_name(letter, "B")   ? HEX_BLACK
           : text_same_name(letter, "W") ? HEX_WHITE
                                         : HEX_NO_COLOUR;
}

// The first move from this index on, or NULL.
static const SgfProperty *next_move(const SgfMainLine *line, size_t index) {
    for (; index < line->count; index++)
        if (colour_named(line->at[index].name) != HEX_NO_COLOUR)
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
    return hex_cell_parse(*name.text ? name.text : text, reader->builder.stones.size, cell, error);
}

// A value is a cell, or a rectangle such as a1:c2.
static bool set_up(Reader *reader, const SgfProperty *property, Error *error) {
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
            hex_builder_put(&reader->builder, (HexCell){col, row},
                            colour_named(property->name + 1));
    return true;
}

static bool is_set_up(const SgfProperty *property) {
    static const char *const SET_UPS[] = {"AB", "AW", "AE"};
    return names_find(NAMES(SET_UPS), property->name) >= 0;
}

// HexGui up to 0.9 means sides by `swap-pieces`, and later versions mean pieces. In other files the
// colour that moves next tells, unless a set-up comes between.
static bool swaps_sides(const Reader *reader, size_t index) {
    const SgfProperty *move = &reader->line->at[index], *next = next_move(reader->line, index + 1);
    const char *minor = reader->hexgui ? text_after(reader->hexgui, "0.") : NULL;
    if (text_same_name(move->value, "swap-sides"))
        return true;
    if (reader->hexgui)
        return minor && strspn(minor, "0123456789") == 1;
    for (const SgfProperty *between = move; next && between < next; between++)
        if (is_set_up(between) || text_equal(between->name, "PL"))
            return false;
    return next && !reader->tags_reversed && text_equal(next->name, move->name);
}

static bool read_move(Reader *reader, size_t index, Error *error) {
    static const char *const PASSES[] = {"", "pass", "tt"}; // `tt` comes from Go's editors
    const char *text = reader->line->at[index].value;
    int colour = colour_named(reader->line->at[index].name) ^ reader->tags_reversed;
    HexCell cell;
    if (hex_is_swap(text))
        return hex_builder_swap(&reader->builder, swaps_sides(reader, index), error);
    if (text_same_name(text, "resign"))
        hex_builder_set_winner(&reader->builder, !colour, REASON_RESIGN);
    else if (text_same_name(text, "forfeit"))
        hex_builder_set_winner(&reader->builder, !colour, REASON_CREDITED);
    else if (names_find(NAMES(PASSES), text) < 0)
        return read_cell(reader, text, &cell, error) &&
               hex_builder_play(&reader->builder, cell, colour, error);
    return true;
}

static bool read_property(Reader *reader, size_t index, Error *error) {
    const SgfProperty *property = &reader->line->at[index];
    if (colour_named(property->name) != HEX_NO_COLOUR)
        return read_move(reader, index, error);
    if (is_set_up(property) && *property->value)
        return set_up(reader, property, error);
    int named = colour_named((char[]){property->value[0], '\0'});
    if (text_equal(property->name, "PL") && named != HEX_NO_COLOUR)
        hex_builder_give_turn(&reader->builder, named);
    return true;
}

// RE, as in `B+T`. Little Golem's colours here are those of PB and PW, and not of its moves.
static void read_result(Reader *reader) {
    const char *text = sgf_value(reader->line, "RE"), *plus = strchr(text, '+');
    int winner = colour_named((char[]){text[0], '\0'}),
        how = plus ? toupper((unsigned char)plus[1]) : 0;
    Reason reason = how == 'T' ? REASON_TIME : how == 'R' ? REASON_RESIGN : REASON_CREDITED;
    HexGame *game = reader->builder.game;
    if (game->result != RESULT_NONE)
        return;
    if (winner != HEX_NO_COLOUR) {
        hex_builder_set_winner(&reader->builder, winner, reason);
    } else if (text_equal(text, "0") || text_same_name(text, "Draw")) {
        game->result = RESULT_DRAW;
        game->reason = REASON_MAXMOVES;
    }
}

static bool read_heading(Reader *reader, HexGame *game, Error *error) {
    const SgfMainLine *line = reader->line;
    const char *kind = sgf_value(line, "GM"), *size_text = sgf_value(line, "SZ");
    const SgfProperty *first = next_move(line, 0);
    int size = HEX_DEFAULT_SIZE;
    if (*kind && !text_equal(kind, "11"))
        return fail(error, "GM[%.20s] is not Hex, which is GM[11]", kind);
    if (!*kind && text_after(sgf_value(line, "EV"), "havannah"))
        return fail(error, "this is a game of Havannah, not Hex");
    if (*size_text && !hex_size_parse(size_text, "SZ", &size, error))
        return false;
    reader->builder = hex_builder_begin(game, stones_empty(size), HEX_BLACK);
    reader->hexgui = text_after(sgf_value(line, "AP"), "HexGui:");
    reader->tags_reversed =
        !*kind && first && text_equal(first->name, "W") && !*sgf_value(line, "AB") &&
        (is_two_letters(first->value) || text_same_name(first->value, "resign"));
    const char *black = sgf_value(line, "PB"), *white = sgf_value(line, "PW");
    words_append(&game->names, *black ? black : "Black");
    words_append(&game->names, *white ? white : "White");
    return true;
}

// Notes the comment of the node that ends with this property, under the number of moves so far.
static void note_comment(const SgfMainLine *line, size_t last, size_t ply, json_t *comments) {
    long node = line->at[last].node;
    if (last + 1 < line->count && line->at[last + 1].node == node)
        return;
    char key[24];
    snprintf(key, sizeof key, "%zu", ply);
    for (size_t i = last + 1; i-- > 0 && line->at[i].node == node;) {
        const char *earlier = json_string_value(json_object_get(comments, key));
        if (text_equal(line->at[i].name, "C"))
            json_object_set_new(comments, key,
                                json_sprintf("%s%s%s", earlier ? earlier : "", earlier ? " " : "",
                                             line->at[i].value));
    }
}

// `comments` is an object to fill, or NULL.
static bool read_game(const SgfMainLine *line, HexGame *game, json_t *comments, int *line_at_fault,
                      Error *error) {
    Reader reader = {line};
    if (!read_heading(&reader, game, error))
        return false;
    for (size_t i = 0; i < line->count; i++) {
        if (!read_property(&reader, i, error)) {
            *line_at_fault = line->at[i].line;
            return fail(error, "%s[%.40s]: %s", line->at[i].name, line->at[i].value, error->text);
        }
        if (comments)
            note_comment(line, i, game->moves.count, comments);
    }
    read_result(&reader);
    return true;
}

bool sgf_read_first_game(const char *text, HexGame *game, Error *error) {
    SgfCursor cursor = sgf_cursor(text, 1);
    *game = (HexGame){0};
    if (!sgf_find_game(&cursor))
        return fail(error, "it holds no SGF");
    SgfMainLine line;
    int at_fault = cursor.line;
    bool ok = sgf_read_main_line(&cursor, &line, &at_fault, error) &&
              read_game(&line, game, NULL, &at_fault, error);
    sgf_main_line_free(&line);
    return ok || fail(error, "line %d: %s", at_fault, error->text);
}

// A game is known by what it says, however its file was saved. One that a file holds twice was
// played twice, as engines often do, so each gets an identity of its own.
static uint64_t identity_of(const SgfMainLine *line, KeyMap *repeats) {
    uint64_t hash = 0;
    for (size_t i = 0; i < line->count; i++)
        if (!text_equal(line->at[i].name, "CA"))
            hash = hash_text(hash_text(hash, line->at[i].name), line->at[i].value);
    int count = 0;
    keymap_take(repeats, hash, &count);
    keymap_add(repeats, hash, count + 1);
    return hash_number(hash, (uint64_t)count);
}

static void add_line(void *lines, const SgfMainLine *line) {
    HexGame game = {0};
    json_t *comments = json_object();
    bool ok = json_array_size(lines) < MOST_LINES &&
              read_game(line, &game, comments, &(int){0}, &(Error){0});
    json_t *json = ok ? hex_game_position(&game) : json_null();
    if (!game.shortened)
        json_object_set(json, "comments", comments);
    json_array_append_new(lines, json);
    json_decref(comments);
    hex_game_free(&game);
}

static json_t *notes_of(SgfCursor start, const char *end) {
    json_t *lines = json_array();
    sgf_read_leaves(start, add_line, lines);
    return json_pack("{so so*}", "lines", lines, "text",
                     json_stringn(start.at, (size_t)(end - start.at)));
}

static FoundGame read_next(SgfCursor *cursor, KeyMap *repeats, Error *problem) {
    FoundGame found = {cursor->line, .format = "sgf"};
    SgfCursor start = *cursor;
    SgfMainLine line;
    HexGame game = {0};
    if (sgf_read_main_line(cursor, &line, &found.line, problem) &&
        read_game(&line, &game, NULL, &found.line, problem)) {
        game.identity = identity_of(&line, repeats);
        found.record = hex_game_record(&game);
        found.notes = notes_of(start, cursor->at);
        if (game.shortened)
            found.warning =
                "has a set-up or a move out of turn in mid-game, and starts from the last";
        else if (line.has_foreign_text)
            found.warning = "has text that is not in its charset CA, which is read as Latin-1";
    } else {
        found.problem = problem->text;
    }
    hex_game_free(&game);
    sgf_main_line_free(&line);
    return found;
}

// benzene puts the opening bracket on a line of its own.
static bool starts_in(const char *line) {
    const char *bracket = text_after(line + strspn(line, " \t"), "(");
    return sgf_find_game(&(SgfCursor){line}) || (bracket && !bracket[strspn(bracket, " \t\n")]);
}

static bool read_games(const char *text, int first_line, OnFoundGame on_game, void *context,
                       Error *error) {
    SgfCursor cursor = sgf_cursor(text, first_line);
    KeyMap repeats = {0};
    bool ok = true;
    while (ok && sgf_find_game(&cursor)) {
        Error problem;
        FoundGame found = read_next(&cursor, &repeats, &problem);
        ok = on_game(context, &found, error);
        json_decref(found.record);
        json_decref(found.notes);
    }
    keymap_clear(&repeats);
    return ok;
}

static bool keep_only_game(void *context, const FoundGame *found, Error *error) {
    json_t **record = context;
    if (found->problem || *record)
        return fail(error, "%s", *record ? "there is more than one game here" : found->problem);
    *record = json_incref(found->record);
    return true;
}

static bool read_line(const char *line, bool game_is_known, json_t **record, Error *error) {
    (void)game_is_known;
    if (line[strspn(line, " \t")] != '(' || read_games(line, 1, keep_only_game, record, error))
        return true;
    json_decref(*record);
    *record = NULL;
    return false;
}

static const GameFormat SGF = {"sgf", "hex", starts_in, read_games, read_line, sgf_write_record};
GAME_FORMAT(SGF)
