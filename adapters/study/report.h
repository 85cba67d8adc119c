// What a study writes: report.md, with a CSV file for each table and an SVG file for each plot.
#pragma once

#include "adapters/io/chart.h"
#include "adapters/io/text_table.h"

typedef struct {
    const char *folder;
    bool overwrite;
    FILE *report;
} Paper;

// Give the first two and the plots, and start the rest from zero.
typedef struct {
    const char *file, *title;
    Chart plots[2]; // one without points is left out
    Words paragraphs;
    TextTable table;
} Section;

// Markdown, for the report alone.
PRINTF_LIKE(2) void section_say(Section *section, const char *format, ...);

// Something that went wrong with one player, as plain text. It is a warning on stderr too.
void section_warn(Section *section, const Error *problem);

// Makes the folder and starts the report, naming the machine. Refuses to replace an earlier one.
bool paper_open(Paper *paper, const char *game, const char *command, Error *error);

// If `measured`, writes the section out at once, so that an interruption loses only the next one,
// and shows its table. Frees the section either way.
bool paper_add(Paper *paper, Section *section, bool measured, Error *error);

void paper_close(Paper *paper);
