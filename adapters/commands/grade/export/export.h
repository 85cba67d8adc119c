// Gets marks out of `plywood grade`: to a script, a student, an LMS, Gradescope or CI.
#pragma once

#include "adapters/commands/grade/grade.h"
#include "adapters/core/cli/flags.h"

typedef enum { EXPORT_TEXT, EXPORT_JSON, EXPORT_GRADESCOPE, EXPORT_JUNIT } ExportFormat;
extern const char *const EXPORT_FORMAT_NAMES[4];

typedef struct {
    int format; // an ExportFormat
    const char *out, *gradebook, *column, *autograder;
} ExportSettings;

// Rows for a table of flags.
// clang-format off
#define EXPORT_FLAGS(settings)                                                                     \
    {"format", "FORMAT", "text, json, gradescope (its results.json) or junit (text)",              \
     CHOICE_FLAG(&(settings)->format, EXPORT_FORMAT_NAMES)},                                       \
    {"out", "FOLDER", "write a page for each program there; a class resumes from it",              \
     TEXT_FLAG(&(settings)->out)},                                                                 \
    {"gradebook", "FILE", "fill in FILE-marked.csv, a copy of Canvas's or Moodle's export",        \
     TEXT_FLAG(&(settings)->gradebook)},                                                           \
    {"column", "NAME", "the gradebook's column for the marks", TEXT_FLAG(&(settings)->column)},    \
    {"autograder", "FILE", "grade nothing, but write a zip that grades so at Gradescope",          \
     TEXT_FLAG(&(settings)->autograder)}
// clang-format on

// Finds what is wrong with the settings, before any of the `count` programs is graded.
bool export_check(const ExportSettings *settings, size_t count, Error *error);

// Writes the pages, the gradebook and, in any format but text, standard output.
bool export_grades(const ExportSettings *settings, const char *game, const Grade *grades,
                   size_t count, Error *error);
