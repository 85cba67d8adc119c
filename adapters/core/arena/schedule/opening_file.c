// Reads a file of openings: one to a line, PGN, or in a format of the game's own, such as SGF.
#include <stdlib.h>
#include <string.h>

#include "adapters/core/arena/schedule/openings.h"
#include "adapters/core/game/line.h"
#include "adapters/core/records/game_format.h"

typedef struct {
    const char *path;
    Pairs *openings;
} Reading;

static void add_line(const Reading *reading, int line, const char *text) {
    char *origin = text_format("%s:%d: ", reading->path, line);
    pairs_add(reading->openings, "", text, origin);
    free(origin);
}

static void add_game(const Reading *reading, int line, const char *start, Words moves) {
    char *list = words_join(moves);
    char *text =
        text_format("%s%s moves %s", start ? "fen " : "startpos", start ? start : "", list);
    add_line(reading, line, text);
    free(text);
    free(list);
}

static void read_lines(const Reading *reading, Words lines) {
    for (size_t i = 0; i < lines.count; i++)
        if (*lines.at[i] && *lines.at[i] != ';')
            add_line(reading, (int)i + 1, lines.at[i]);
}

static bool on_found_game(void *context, const FoundGame *found, Error *error) {
    const Reading *reading = context;
    if (!found->record)
        return fail(error, "%s:%d: %s", reading->path, found->line, found->problem);
    GameLine line;
    bool ok = line_read(&line, found->record, (Words){0}, error);
    add_game(reading, found->line, line.start, line.moves);
    line_free(&line);
    return ok;
}

static bool read_games(Reading *reading, const char *game, Error *error) {
    TextFile file;
    bool ok = textfile_open(&file, reading->path, error) &&
              games_read(&file, game, on_found_game, reading, error);
    textfile_close(&file);
    return ok;
}

// The game of a PGN file that is being read.
typedef struct {
    int line; // where it began; 0 before it has
    char *start;
    Words moves;
    bool in_comment;
    int variations; // how many are open
} PgnGame;

static void end_pgn_game(const Reading *reading, PgnGame *game) {
    if (game->line)
        add_game(reading, game->line, game->start, game->moves);
    free(game->start);
    words_clear(&game->moves);
    *game = (PgnGame){0};
}

// Overwrites {comments}, (variations) and what follows a ';'.
static void blank_out_asides(PgnGame *game, char *line) {
    for (char *at = line; *at; at++) {
        bool was_aside = game->in_comment || game->variations > 0;
        if (*at == ';' && !game->in_comment) {
            *at = '\0';
            return;
        }
        if (*at == '{' || *at == '}')
            game->in_comment = *at == '{';
        else if (!game->in_comment)
            game->variations = max(game->variations + (*at == '(') - (*at == ')'), 0);
        if (was_aside || game->in_comment || game->variations > 0)
            *at = ' ';
    }
}

static void read_pgn_moves(const Reading *reading, PgnGame *game, char *line, int number) {
    static const char *const RESULTS[] = {"1-0", "0-1", "1/2-1/2", "*"};
    blank_out_asides(game, line);
    Words words = words_split(line);
    for (size_t i = 0; i < words.count; i++) {
        char *dot = strrchr(words.at[i], '.'), *move = dot ? dot + 1 : words.at[i];
        move[strcspn(move, "!?$")] = '\0';
        game->line = game->line ? game->line : number;
        if (names_find(NAMES(RESULTS), move) >= 0)
            end_pgn_game(reading, game);
        else if (*move)
            words_append(&game->moves, move);
    }
    free(words.at);
}

static void read_pgn_tag(const Reading *reading, PgnGame *game, const char *line, int number) {
    const char *fen = text_after(line, "[FEN \"");
    if (game->moves.count > 0 || (fen && game->start))
        end_pgn_game(reading, game);
    game->line = game->line ? game->line : number;
    if (fen)
        game->start = must_exist(strndup(fen, strcspn(fen, "\"")));
}

static void read_pgn(const Reading *reading, Words lines) {
    PgnGame game = {0};
    for (size_t i = 0; i < lines.count; i++)
        if (*lines.at[i] == '[' && !game.in_comment)
            read_pgn_tag(reading, &game, lines.at[i], (int)i + 1);
        else
            read_pgn_moves(reading, &game, lines.at[i], (int)i + 1);
    end_pgn_game(reading, &game);
}

bool opening_file_read(const char *path, const char *game, bool is_pgn, Pairs *openings,
                       Error *error) {
    Reading reading = {path, openings};
    Words lines;
    if (!textfile_lines(path, &lines, error))
        return false;
    const char *first = "";
    for (size_t i = 0; !*first && i < lines.count; i++)
        first = lines.at[i];
    bool ok = true;
    if (is_pgn || (*first == '[' && strchr(first, '"')))
        read_pgn(&reading, lines);
    else if (game_format_starting(first))
        ok = read_games(&reading, game, error);
    else
        read_lines(&reading, lines);
    words_clear(&lines);
    return ok;
}
