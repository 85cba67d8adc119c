// What a study writes: report.md, with a CSV file for each table and an SVG file for each plot.
#pragma once

#include "adapters/core/io/text/chart.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/io/text/text_builder.h"
#include "adapters/core/io/text/text_table.h"

typedef struct {
    const char *folder;
    bool overwrite;
    TextBuilder markdown; // of report.md so far
} Report;

// Give the first two and the charts, and start the rest from zero.
typedef struct {
    const char *file, *title;
    Chart charts[2]; // one without points is left out
    Words paragraphs;
    TextTable table;
} Section;

// Markdown, for the report alone.
#define section_say(section, ...) words_adopt(&(section)->paragraphs, text_format(__VA_ARGS__))

// Something that went wrong with one player, as plain text. It is a warning on stderr too.
// After an interruption it is left out, since the player is not to blame.
void section_warn(Section *section, const char *problem);

// Makes the folder and starts the report, naming the machine. An earlier study is replaced only
// with `overwrite`, and never a file of it that was edited.
bool report_open(Report *report, const char *game, const char *command, Error *error);

// If `measured`, writes the section out at once, so that an interruption loses only the next one,
// and shows its table. After an interruption it fails. It always frees the section.
bool report_add(Report *report, Section *section, bool measured, Error *error);

void report_close(Report *report);
