// `plywood sgf`: Hex games from the arena's records to SGF, and back.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "adapters/cli/commands.h"
#include "adapters/cli/flags.h"
#include "adapters/hex/sgf/files.h"
#include "adapters/io/file.h"
#include "adapters/io/text_builder.h"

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

static void write_record(FILE *out, const HexGame *game, const char *start) {
    bool swapped = words_index(game->moves, "swap") >= 0;
    char match[17];
    snprintf(match, sizeof match, "%016" PRIx64, game->identity);
    json_t *record = record_new(match, 0, "hex", game->names.at[0], game->names.at[1]);
    record_set_outcome(record, start, game->moves, game->result, game->reason, "");
    json_object_set_new(record, "rules",
                        json_pack("{so ss*}", "Size", json_sprintf("%d", game->start.size), "Swap",
                                  swapped ? "true" : NULL));
    char *line = record_format(record);
    fputs(line, out);
    free(line);
    json_decref(record);
}

static bool write_game(FILE *out, int form, const HexGame *game, Error *error) {
    if (form < FORM_RECORDS)
        return sgf_write_game(out, game, (SgfStyle)form, error);
    char *start = stones_fen(&game->start, game->first_colour), *moves = words_join(game->moves);
    if (form == FORM_RECORDS)
        write_record(out, game, start);
    else
        fprintf(out, "fen %s%s%s\n", start, *moves ? " moves " : "", moves);
    free(start);
    free(moves);
    return true;
}

// Puts games `first` to `end`, from 0, in one file.
static bool write_games(const Conversion *conversion, size_t first, size_t end, const char *path,
                        size_t *written, Error *error) {
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    bool ok = true;
    for (size_t i = first; ok && i < end; i++) {
        const HexGame *game = &conversion->games.at[i];
        if (conversion->form == FORM_RECORDS && game->result == RESULT_NONE) {
            fprintf(stderr, "warning: game %zu is unfinished, so it has no record\n", i + 1);
            continue;
        }
        ok = write_game(out, conversion->form, game, error) ||
             fail(error, "game %zu: %s", i + 1, error->text);
        ++*written;
    }
    char *text = text_end(&builder);
    ok = ok && (!*text || file_write(path, text, false, error));
    free(text);
    return ok;
}

static bool write_all(const Conversion *conversion, Error *error) {
    size_t only = (size_t)conversion->only, count = conversion->games.count, written = 0;
    if (only > count || count == 0)
        return fail(error, "there is no game %zu: the files hold %zu", only ? only : 1, count);
    size_t first = only ? only - 1 : 0, end = only ? only : count;
    const char *out = conversion->out;
    if (out && out[strlen(out) - 1] == '/')
        mkdir(out, 0777);
    bool separately = out && is_folder(out);
    bool ok = separately || write_games(conversion, first, end, out, &written, error);
    for (size_t i = first; separately && ok && i < end; i++) {
        char *path = text_format("%s/game-%zu%s", out, i + 1, FORMS[conversion->form].extension);
        ok = write_games(conversion, i, i + 1, path, &written, error);
        free(path);
    }
    return ok && (written > 0 ||
                  fail(error, "no game is finished; --format openings gives the positions"));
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
    int status = STATUS_OK;
    if (!command_line_read(&line, arguments, &error) ||
        !(line.arguments.count > 0 || fail(&error, "which files? See --help")))
        status = complain(&line, &error, STATUS_USAGE);
    else if (!convert(&conversion, line.arguments, &error))
        status = complain(&line, &error, STATUS_FAILED);
    hex_games_free(&conversion.games);
    command_line_free(&line);
    return status;
}

SUBCOMMAND(sgf_command, "sgf", NULL, "FILE...", "convert Hex games to and from SGF")
