// The output of `plywood analyse`. `number` counts the games of a run, from 1.
#pragma once

#include "adapters/core/analysis/marks.h"

// write_data.c: a line for a position, or for each move of a game.
void job_write_data(FILE *out, const AnalysisJob *job, int64_t number, bool as_csv);
void write_csv_heading(FILE *out);

// write_text.c: for people to read, as text or in a game's own format, such as SGF.
void job_write_text(FILE *out, const AnalysisJob *job);
bool job_write_annotated(FILE *out, const AnalysisJob *game, const GameFormat *format,
                         Error *error);
