// `plywood report`: standings from any number of record files.
#include "adapters/arena/report/report.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/arena/stats/standings_write.h"
#include "adapters/cli/commands.h"
#include "adapters/cli/flags.h"
#include "adapters/io/files/file.h"
#include "adapters/io/text/print.h"
#include "adapters/io/text/text_builder.h"
#include "adapters/records/record_reader.h"

// A lone table comes first, and its title after it, for scripts that read the top lines.
static void write_text(FILE *out, const Report *report) {
    for (size_t i = 0; i < report->division_count; i++) {
        const Division *division = &report->divisions[i];
        Words notes = report_notes(report, division);
        Error title;
        error_set(&title, "%lld game%s of %s", (long long)division->standings.games,
                  division->standings.games == 1 ? "" : "s", division->title);
        if (report->division_count > 1)
            fprintf(out, "%s== %s ==\n", i ? "\n" : "", title.text);
        standings_write_text(out, &division->standings);
        if (report->division_count == 1)
            fprintf(out, "\n%s\n", title.text);
        for (size_t j = 0; j < notes.count; j++)
            print_line(out, "%s", notes.at[j]);
        words_clear(&notes);
    }
}

// In the order of ReportForm.
static const struct {
    const char *name;
    void (*write)(FILE *out, const Report *report);
} FORMS[] = {{"text", write_text},
             {"csv", report_write_csv},
             {"json", report_write_json},
             {"html", report_write_html},
             {"gradebook", report_write_gradebook}};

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

static bool write_report(const Report *report, ReportForm form, const char *path, Error *error) {
    if (path && holds_records(path))
        return fail(error, "%s holds game records, and is never overwritten", path);
    TextBuilder builder;
    FORMS[form].write(text_begin(&builder), report);
    char *text = text_end(&builder);
    bool ok = file_write(path, text, true, error);
    free(text);
    return ok;
}

bool report_files(Words paths, ReportForm form, int ranking, const char *out, Error *error) {
    Report report = {ranking, .wants_details = form == FORM_HTML};
    bool ok = report_read(&report, paths, error) && write_report(&report, form, out, error);
    report_free(&report);
    return ok;
}

static ReportForm choose_form(int given, const char *out) {
    const char *dot = out ? strrchr(out, '.') : NULL;
    return (ReportForm)max(given < 0 && dot ? names_find(NAMES(FORMS), dot + 1) : given, 0);
}

static int report_command(Words arguments) {
    int form = -1, ranking = -1;
    const char *out = NULL;
    const Flag flags[] = {
        {"format", "FORM", "text, csv, json, html or gradebook (from the name of --out, else text)",
         CHOICE_FLAG(&form, FORMS)},
        {"out", "FILE", "write here instead of to standard output", TEXT_FLAG(&out)},
        {"ranking", "ORDER",
         "points, wins or buchholz: what orders the standings (as in the match)",
         CHOICE_FLAG(&ranking, RANKING_NAMES)},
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
    else if (!report_files(line.arguments, choose_form(form, out), ranking, out, &error))
        status = complain(&line, &error, STATUS_FAILED);
    command_line_free(&line);
    return status;
}

SUBCOMMAND(report_command, "report", NULL, "FILE...", "turn game records into standings")
