// `plywood report`: standings from any number of record files.
#include <string.h>

#include "adapters/core/arena/report/report.h"
#include "adapters/core/cli/commands.h"
#include "adapters/core/cli/flags.h"

// In the order of ReportForm.
static const char *const FORMS[] = {"text", "csv", "json", "html", "gradebook"};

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
    bool valid = command_line_read(&line, arguments, &error) &&
                 (line.arguments.count > 0 || fail(&error, "which record files? See --help"));
    int status = command_status(
        &line, valid,
        valid && report_files(line.arguments, choose_form(form, out), ranking, out, &error),
        &error);
    command_line_free(&line);
    return status;
}

SUBCOMMAND(report_command, "report", NULL, "FILE...", "turn game records into standings")
