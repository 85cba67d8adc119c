// `plywood report`: standings from any number of record files.
#include <stdlib.h>
#include <string.h>

#include "adapters/arena/standings_write.h"
#include "adapters/cli/commands.h"
#include "adapters/cli/flags.h"
#include "adapters/io/file.h"
#include "adapters/io/text_builder.h"
#include "adapters/records/record_reader.h"

static const struct {
    const char *name;
    void (*write)(FILE *out, const Standings *standings);
} FORMS[] = {{"text", standings_write_text},
             {"csv", standings_write_csv},
             {"json", standings_write_json},
             {"html", standings_write_html}};

typedef struct {
    int form, ranking; // -1 until they are chosen
    const char *out;
    Standings standings;
    KeyMap seen;
    int64_t duplicates;
} Report;

static bool on_record(void *context, const Record *record, Error *error) {
    Report *report = context;
    if (record->result == RESULT_NONE) {
        fprintf(stderr, "warning: an unfinished game is left out\n");
        return true;
    }
    if (!keymap_add(&report->seen, record_identity(record), 0)) {
        report->duplicates++;
        return true;
    }
    if (report->ranking < 0)
        report->ranking = (int)record->ranking;
    // The first engine of a match is p1 in its even games. So it comes first here too, whichever
    // game finished first.
    standings_enter(&report->standings, record->names[record->index % 2]);
    return standings_add(&report->standings, record, error);
}

static bool read_files(Report *report, Words paths, Error *error) {
    for (size_t i = 0; i < paths.count; i++)
        if (!records_read(paths.at[i], on_record, report, error))
            return false;
    if (report->duplicates > 0)
        fprintf(stderr, "warning: %lld games appear more than once, and count once\n",
                (long long)report->duplicates);
    report->standings.ranking = (Ranking)max(report->ranking, 0);
    return report->standings.games > 0 || fail(error, "there are no games in those files");
}

// A report may replace an earlier report, but never a file of games.
static bool holds_records(const char *path) {
    TextFile file;
    Error ignored;
    json_t *first = NULL;
    if (!is_stream(path) && !text_equal(path, "-") && textfile_open(&file, path, &ignored)) {
        record_next(&file, &first, &(int){0}, &ignored);
        textfile_close(&file);
    }
    bool holds = json_object_get(first, "match") != NULL;
    json_decref(first);
    return holds;
}

static bool write_report(Report *report, Error *error) {
    const char *path = report->out, *dot = path ? strrchr(path, '.') : NULL;
    if (report->form < 0)
        report->form = max(dot ? names_find(NAMES(FORMS), dot + 1) : 0, 0);
    if (path && holds_records(path))
        return fail(error, "%s holds game records, and is never overwritten", path);
    TextBuilder builder;
    FORMS[report->form].write(text_begin(&builder), &report->standings);
    char *text = text_end(&builder);
    bool ok = file_write(path, text, true, error);
    free(text);
    return ok;
}

static int report_command(Words arguments) {
    Report report = {.form = -1, .ranking = -1};
    const Flag flags[] = {
        {"format", "FORM", "text, csv, json or html (from the name of --out, else text)",
         CHOICE_FLAG(&report.form, FORMS)},
        {"out", "FILE", "write here instead of to standard output", TEXT_FLAG(&report.out)},
        {"ranking", "points|wins", "what orders the standings (as in the match)",
         CHOICE_FLAG(&report.ranking, RANKING_NAMES)},
    };
    CommandLine line = {"report",
                        "FILE... [FLAG...]",
                        "Merges game records into standings, counting no game twice.",
                        "plywood report shard-*.jsonl --out standings.html",
                        FLAGS(flags),
                        .without_engine = true};
    Error error;
    int status = STATUS_OK;
    if (!command_line_read(&line, arguments, &error) ||
        !(line.arguments.count > 0 || fail(&error, "which record files? See --help")))
        status = complain(&line, &error, STATUS_USAGE);
    else if (!read_files(&report, line.arguments, &error) || !write_report(&report, &error))
        status = complain(&line, &error, STATUS_FAILED);
    standings_free(&report.standings);
    keymap_clear(&report.seen);
    command_line_free(&line);
    return status;
}

SUBCOMMAND(report_command, "report", NULL, "FILE...", "turn game records into standings")
