#include "adapters/commands/match/exports.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "adapters/core/io/files/output_file.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/io/text/text_builder.h"

enum { LINE_WIDTH = 79 };

static const Purpose PGN = {"a PGN file", .grows = true, "^[ \t\n]*[[][A-Za-z]+ \""};
static const Purpose EPD = {"a file of final positions", .grows = true};

static bool open_file(ExportFile *export, const Purpose *purpose, Error *error) {
    return !export->path ||
           (path_make_parents(export->path, error) &&
            (export->file = output_open(export->path, purpose, export->append, error)));
}

bool exports_open(Exports *exports, Error *error) {
    return open_file(&exports->pgn, &PGN, error) && open_file(&exports->epd, &EPD, error);
}

static void write_tag(FILE *out, const char *name, const char *value) {
    char *printable = text_printable(value ? value : "?");
    fprintf(out, "[%s \"", name);
    for (const char *at = printable; *at; at++)
        fprintf(out, strchr("\"\\", *at) ? "\\%c" : "%c", *at);
    fputs("\"]\n", out);
    free(printable);
}

// PGN's words for it.
static const char *termination_of(Reason reason) {
    static const char *const WORDS[REASON_COUNT] = {
        [REASON_TIME] = "time forfeit",     [REASON_ILLEGAL] = "rules infraction",
        [REASON_CRASH] = "abandoned",       [REASON_MEMORY] = "rules infraction",
        [REASON_MAXMOVES] = "adjudication", [REASON_ADJUDICATION] = "adjudication"};
    return WORDS[reason] ? WORDS[reason] : "normal";
}

// PGN has no result for a game that both lost, and its readers would take 0-0 for a move.
static const char *result_of(const Record *record) {
    return RESULT_SCORES[record->both_lost ? RESULT_NONE : record->result];
}

static void write_tags(FILE *out, const Exports *exports, const Record *record) {
    char date[16];
    strftime(date, sizeof date, "%Y.%m.%d", localtime(&(time_t){time(NULL)}));
    ShortText round = short_text("%lld", (long long)record->round + 1);
    const char *const tags[][2] = {
        {"Event", exports->event},
        {"Site", exports->site},
        {"Date", date},
        {"Round", round.text},
        {"White", record->names[0]},
        {"Black", record->names[1]},
        {"Result", result_of(record)},
        {"Variant", record->game},
        {"SetUp", "1"},
        {"FEN", json_string_value(json_object_get(record->json, "start"))},
        {"Termination", termination_of(record->reason)}};
    for (size_t i = 0; i < COUNT(tags); i++)
        write_tag(out, tags[i][0], tags[i][1]);
}

// The record's figure for a move after the opening.
static const json_t *figure_of(const Record *record, const char *key, size_t move) {
    return json_array_get(json_object_get(record->json, key), move);
}

// Such as {+0.15/4 0.003s}: the score, the depth and the time.
static void write_comment(FILE *out, const Exports *exports, const Record *record, size_t move) {
    const json_t *score = figure_of(record, "scores", move),
                 *nodes = figure_of(record, "nodes", move);
    double seconds = json_number_value(figure_of(record, "times", move)) / 1000;
    const char *mate = json_is_string(score) ? json_string_value(score) + strlen("mate ") : NULL;
    fputs(" {", out);
    if (mate)
        fprintf(out, "%cM%s", *mate == '-' ? '-' : '+', mate + (*mate == '-'));
    else if (json_is_number(score))
        fprintf(out, "%+.2f", json_number_value(score) / 100);
    if (!json_is_null(score))
        fprintf(out, "/%.0f ", json_number_value(figure_of(record, "depths", move)));
    fprintf(out, "%.3fs", seconds);
    if (exports->with_nodes && json_is_number(nodes))
        fprintf(out, ", n=%.0f", json_number_value(nodes));
    if (exports->with_nps && json_is_number(nodes) && seconds > 0)
        fprintf(out, ", nps=%.0f", json_number_value(nodes) / seconds);
    fputc('}', out);
}

// Moves are numbered two by two, whoever makes them.
static char *movetext_of(const Exports *exports, const Record *record) {
    const json_t *moves = json_object_get(record->json, "moves");
    size_t count = json_array_size(moves);
    size_t opening = count - json_array_size(json_object_get(record->json, "times"));
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    for (size_t i = 0; i < count; i++) {
        if (i % 2 == 0)
            fprintf(out, "%zu. ", i / 2 + 1);
        fputs(json_string_value(json_array_get(moves, i)), out);
        if (!exports->minimal && i < opening)
            fputs(" {book}", out);
        else if (!exports->minimal)
            write_comment(out, exports, record, i - opening);
        fputc(' ', out);
    }
    fputs(record->both_lost ? "{0-0: both forfeit} " : "", out);
    fputs(result_of(record), out);
    return text_end(&builder);
}

static void wrap_lines(char *text) {
    for (char *at = text, *line = text, *blank = NULL; *at; at++) {
        blank = *at == ' ' ? at : blank;
        if (at - line >= LINE_WIDTH && blank && blank >= line) {
            *blank = '\n';
            line = blank + 1;
        }
    }
}

static bool flush(const ExportFile *export, Error *error) {
    return !export->file || (fflush(export->file) == 0 && !ferror(export->file)) ||
           fail_on_file(error, export->path);
}

bool exports_add(const Exports *exports, const Record *record, const char *fen, Error *error) {
    if (exports->pgn.file) {
        char *movetext = movetext_of(exports, record);
        wrap_lines(movetext);
        write_tags(exports->pgn.file, exports, record);
        fprintf(exports->pgn.file, "\n%s\n\n", movetext);
        free(movetext);
    }
    if (exports->epd.file && fen)
        fprintf(exports->epd.file, "%s\n", fen);
    return flush(&exports->pgn, error) && flush(&exports->epd, error);
}

// Each game has been flushed, so closing can lose nothing.
void exports_close(Exports *exports) {
    if (exports->pgn.file)
        fclose(exports->pgn.file);
    if (exports->epd.file)
        fclose(exports->epd.file);
}
