#include "adapters/core/arena/schedule/opening_file.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/game/line.h"
#include "adapters/core/records/game_reader.h"

typedef struct {
    const char *path;
    OnOpening on_opening;
    void *context;
} Reading;

static bool deliver(const Reading *reading, int line, const char *text, Error *error) {
    return reading->on_opening(reading->context, text, error) ||
           fail(error, "%s:%d: %s", reading->path, line, error->text);
}

static bool deliver_game(const Reading *reading, int line, const char *start, Words moves,
                         Error *error) {
    char *list = words_join(moves);
    char *text =
        text_format("%s%s moves %s", start ? "fen " : "startpos", start ? start : "", list);
    bool ok = deliver(reading, line, text, error);
    free(text);
    free(list);
    return ok;
}

static bool read_lines(const Reading *reading, Words lines, Error *error) {
    for (size_t i = 0; i < lines.count; i++)
        if (*lines.at[i] && *lines.at[i] != ';' &&
            !deliver(reading, (int)i + 1, lines.at[i], error))
            return false;
    return true;
}

static bool on_found_game(void *context, const FoundGame *found, Error *error) {
    const Reading *reading = context;
    if (!found->record)
        return fail(error, "%s:%d: %s", reading->path, found->line, found->problem);
    GameLine line;
    bool ok = line_read(&line, found->record, (Words){0}, error) &&
              deliver_game(reading, found->line, line.start, line.moves, error);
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

static bool end_pgn_game(const Reading *reading, PgnGame *game, Error *error) {
    bool ok = !game->line || deliver_game(reading, game->line, game->start, game->moves, error);
    free(game->start);
    words_clear(&game->moves);
    *game = (PgnGame){0};
    return ok;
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

static bool read_pgn_moves(const Reading *reading, PgnGame *game, char *line, int number,
                           Error *error) {
    static const char *const RESULTS[] = {"1-0", "0-1", "1/2-1/2", "*"};
    blank_out_asides(game, line);
    Words words = words_split(line);
    bool ok = true;
    for (size_t i = 0; ok && i < words.count; i++) {
        char *dot = strrchr(words.at[i], '.'), *move = dot ? dot + 1 : words.at[i];
        move[strcspn(move, "!?$")] = '\0';
        game->line = game->line ? game->line : number;
        if (names_find(NAMES(RESULTS), move) >= 0)
            ok = end_pgn_game(reading, game, error);
        else if (*move)
            words_append(&game->moves, move);
    }
    free(words.at);
    return ok;
}

static bool read_pgn_tag(const Reading *reading, PgnGame *game, const char *line, int number,
                         Error *error) {
    const char *fen = text_after(line, "[FEN \"");
    if ((game->moves.count > 0 || (fen && game->start)) && !end_pgn_game(reading, game, error))
        return false;
    game->line = game->line ? game->line : number;
    if (fen)
        game->start = must_exist(strndup(fen, strcspn(fen, "\"")));
    return true;
}

static bool read_pgn(const Reading *reading, Words lines, Error *error) {
    PgnGame game = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < lines.count; i++)
        if (*lines.at[i] == '[' && !game.in_comment)
            ok = read_pgn_tag(reading, &game, lines.at[i], (int)i + 1, error);
        else
            ok = read_pgn_moves(reading, &game, lines.at[i], (int)i + 1, error);
    game.line = ok ? game.line : 0;
    return end_pgn_game(reading, &game, error) && ok;
}

bool opening_file_read(const char *path, const char *game, bool is_pgn, OnOpening on_opening,
                       void *context, Error *error) {
    Reading reading = {path, on_opening, context};
    Words lines;
    if (!textfile_lines(path, &lines, error))
        return false;
    const char *first = "";
    for (size_t i = 0; !*first && i < lines.count; i++)
        first = lines.at[i];
    bool ok = is_pgn || (*first == '[' && strchr(first, '"')) ? read_pgn(&reading, lines, error)
              : game_format_starting(first)                   ? read_games(&reading, game, error)
                                                              : read_lines(&reading, lines, error);
    words_clear(&lines);
    return ok;
}
