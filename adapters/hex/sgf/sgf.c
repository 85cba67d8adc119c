// `plywood sgf`: Hex games from the arena's records to SGF, and back.
#include <stdlib.h>
#include <string.h>

#include "adapters/core/cli/commands.h"
#include "adapters/core/cli/flags.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/io/text/text_builder.h"
#include "adapters/hex/sgf/files.h"
#include "protocol/os/file.h"

// The styles of SGF come first, in the order of SgfStyle.
enum { UNCHOSEN = -1, FORM_RECORDS = SGF_LITTLE_GOLEM + 1, FORM_OPENINGS };
static const struct {
    const char *name, *extension;
} FORMS[] = {{"hexgui", ".sgf"},
             {"hexgui-0.9", ".sgf"},
             {"littlegolem", ".hsgf"},
             {"records", ".jsonl"},
             {"openings", ".txt"}};

typedef struct {
    int form;
    const char *out;
    int64_t only; // a game's number, from 1; or 0 for all
    HexGames games;
} Conversion;

static bool write_game(FILE *out, int form, const HexGame *game, Error *error) {
    if (form < FORM_RECORDS)
        return sgf_write_game(out, game, (SgfStyle)form, NULL, error);
    if (form == FORM_RECORDS) {
        json_t *record = hex_game_record(game);
        char *line = record_format(record);
        fputs(line, out);
        free(line);
        json_decref(record);
        return true;
    }
    char *start = stones_fen(&game->start, game->first_colour), *moves = words_join(game->moves);
    fprintf(out, "fen %s%s%s\n", start, *moves ? " moves " : "", moves);
    free(start);
    free(moves);
    return true;
}

// Returns whether it was written. If not, a warning says why.
static bool write_or_skip(FILE *out, int form, const FiledGame *filed) {
    Error error;
    const char *problem = filed->problem;
    for (size_t i = 0; i < filed->warnings.count; i++)
        print_warning("%s: game %zu %s", filed->path, filed->number, filed->warnings.at[i]);
    if (!problem && form == FORM_RECORDS && filed->game.result == RESULT_NONE) {
        print_warning("%s: game %zu is unfinished, so it has no record", filed->path,
                      filed->number);
        return false;
    }
    if (!problem && !write_game(out, form, &filed->game, &error))
        problem = error.text;
    if (problem)
        print_warning("%s:%d: game %zu is left out: %s", filed->path, filed->line, filed->number,
                      problem);
    return !problem;
}

// Puts games `first` to `end`, from 0, in one file.
static bool write_games(const Conversion *conversion, size_t first, size_t end, const char *path,
                        size_t *written, Error *error) {
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    for (size_t i = first; i < end; i++)
        *written += write_or_skip(out, conversion->form, &conversion->games.at[i]);
    char *text = text_end(&builder);
    bool ok = !*text || file_write(path, text, false, error);
    free(text);
    return ok;
}

// Fails with the first game's problem if none of them could be read.
static bool any_is_read(const HexGames *games, size_t first, size_t end, Error *error) {
    for (size_t i = first; i < end; i++)
        if (!games->at[i].problem)
            return true;
    const FiledGame *filed = &games->at[first];
    return fail(error, "%s:%d: %s", filed->path, filed->line, filed->problem);
}

static bool write_all(const Conversion *conversion, Error *error) {
    size_t only = (size_t)conversion->only, count = conversion->games.count, written = 0;
    if (only > count)
        return fail(error, "there is no game %zu: the files hold %zu", only, count);
    size_t first = only ? only - 1 : 0, end = only ? only : count;
    if (!any_is_read(&conversion->games, first, end, error))
        return false;
    const char *out = conversion->out;
    if (out && *out && is_folder_separator(out[strlen(out) - 1]))
        folder_make(out);
    bool separately = out && is_folder(out);
    bool ok = separately || write_games(conversion, first, end, out, &written, error);
    for (size_t i = first; separately && ok && i < end; i++) {
        char *path = text_format("%s/game-%zu%s", out, i + 1, FORMS[conversion->form].extension);
        ok = write_games(conversion, i, i + 1, path, &written, error);
        free(path);
    }
    if (ok && written == 0 && conversion->form == FORM_RECORDS)
        return fail(error, "no game is finished; --format openings gives the positions");
    return ok && (written > 0 || fail(error, "no game can be written in this form"));
}

// From the name of the output; failing that, the opposite of what was read.
static int likely_form(const Conversion *conversion) {
    const char *dot = conversion->out ? strrchr(conversion->out, '.') : NULL;
    for (size_t i = 0; dot && i < COUNT(FORMS); i++)
        if (text_same_name(dot, FORMS[i].extension))
            return (int)i;
    return conversion->games.any_from_sgf ? FORM_RECORDS : SGF_HEXGUI;
}

static bool convert(Conversion *conversion, Words paths, Error *error) {
    Pairs rules = {0};
    pairs_add(&rules, "Swap", "true", "");
    Referee *referee = referee_new(loop_main(), "ply-hex", &rules);
    bool ok = true;
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = hex_games_read(&conversion->games, paths.at[i], referee, error);
    referee_free(referee);
    pairs_clear(&rules);
    if (conversion->form == UNCHOSEN)
        conversion->form = likely_form(conversion);
    return ok && write_all(conversion, error);
}

static int sgf_command(Words arguments) {
    Conversion conversion = {UNCHOSEN};
    const Flag flags[] = {
        {"format", "FORM",
         "hexgui, hexgui-0.9, littlegolem, records or openings\n"
         "(from the name of --out; else records for SGF, and hexgui for records)",
         CHOICE_FLAG(&conversion.form, FORMS)},
        {"out", "PATH", "a new file; or a folder/, for one file a game",
         TEXT_FLAG(&conversion.out)},
        {"game", "N", "only the N-th game, from 1", INTEGER_FLAG(&conversion.only, 1, 1e9)},
    };
    CommandLine line = {"sgf",
                        "FILE... [FLAG...]",
                        "Converts Hex games between game records and SGF.",
                        "plywood sgf games.jsonl --out sgf/",
                        FLAGS(flags),
                        .without_engine = true};
    Error error;
    bool valid = command_line_read(&line, arguments, &error) &&
                 (line.arguments.count > 0 || fail(&error, "which files? See --help"));
    int status =
        command_status(&line, valid, valid && convert(&conversion, line.arguments, &error), &error);
    hex_games_free(&conversion.games);
    command_line_free(&line);
    return status;
}

SUBCOMMAND(sgf_command, "sgf", NULL, "FILE...", "convert Hex games to and from SGF")
