#include "adapters/commands/grade/export/export.h"

#include <stdlib.h>

#include "adapters/commands/grade/export/gradebook.h"
#include "adapters/commands/grade/export/writers.h"

const char *const EXPORT_FORMAT_NAMES[] = {"text", "json", "gradescope", "junit"};

bool export_check(const ExportSettings *settings, size_t count, Error *error) {
    if (settings->format == EXPORT_GRADESCOPE && count > 1)
        return fail(error, "--format gradescope holds the results of one program, not %zu", count);
    if (settings->column && !settings->gradebook)
        return fail(error, "--column needs --gradebook FILE");
    return !settings->gradebook || gradebook_check(settings->gradebook, settings->column, error);
}

static void write_json_line(FILE *out, json_t *json) {
    json_dumpf(json, out, JSON_COMPACT | JSON_REAL_PRECISION(10));
    fputc('\n', out);
    json_decref(json);
}

bool export_grades(const ExportSettings *settings, const char *game, const Grade *grades,
                   size_t count, Error *error) {
    for (size_t i = 0; i < count; i++) {
        if (settings->format == EXPORT_JSON)
            write_json_line(stdout, grade_to_json(&grades[i]));
        if (settings->format == EXPORT_GRADESCOPE)
            write_json_line(stdout, grade_to_gradescope(&grades[i]));
    }
    if (settings->format == EXPORT_JUNIT)
        grades_write_junit(stdout, grades, count);
    bool ok = !settings->out || grades_write_pages(settings->out, game, grades, count, error);
    ok &= !settings->gradebook ||
          gradebook_fill(settings->gradebook, settings->column, grades, count, error);
    return ok;
}
