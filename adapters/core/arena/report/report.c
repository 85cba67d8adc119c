#include "adapters/core/arena/report/report.h"

#include <stdlib.h>

#include "adapters/core/arena/stats/standings_write.h"
#include "adapters/core/io/files/output_file.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/io/text/text_builder.h"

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

static const struct {
    void (*write)(FILE *out, const Report *report);
    Purpose purpose;
} FORMS[] = {[FORM_TEXT] = {write_text, {"a text report"}},
             [FORM_CSV] = {report_write_csv, {"a CSV report"}},
             [FORM_JSON] = {report_write_json, {"a JSON report"}},
             [FORM_HTML] = {report_write_html, {"an HTML report"}},
             [FORM_GRADEBOOK] = {report_write_gradebook, {"a gradebook"}}};

bool report_files(Words paths, ReportForm form, int ranking, const char *out, Error *error) {
    Report report = {ranking, .wants_details = form == FORM_HTML};
    bool ok = report_read(&report, paths, error);
    if (ok) {
        TextBuilder builder;
        FORMS[form].write(text_begin(&builder), &report);
        ok = output_replace(out, &FORMS[form].purpose, text_end(&builder), error);
        free(builder.text);
    }
    report_free(&report);
    return ok;
}

// A report that has lost its stamp, as in a copy, is still known by being that of the records.
bool report_check_output(Words paths, ReportForm form, int ranking, const char *out, Error *error) {
    return output_check(out, &FORMS[form].purpose, error) ||
           report_files(paths, form, ranking, out, &(Error){0});
}
