// The output of `plywood analyse`. `number` counts the games of a run, from 1.
#pragma once

#include "adapters/commands/analyse/marks.h"

// write_data.c: a line for a position, or for each move of a game.
void subject_write_json(FILE *out, const Subject *subject, int64_t number);
void subject_write_csv(FILE *out, const Subject *subject, int64_t number);
void write_csv_heading(FILE *out);

// write_text.c: for people to read, as text or in a game's own format, such as SGF.
void subject_write_text(FILE *out, const Subject *subject);
bool subject_write_annotated(FILE *out, const Subject *game, const GameFormat *format,
                             Error *error);
