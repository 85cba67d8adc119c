// Writes other people's text so that it stays text: on a terminal, in a page, in a spreadsheet.
#pragma once

#include <stdio.h>

#include "protocol/base/text.h"

// Without control codes, and with blanks after it up to `width`.
void write_padded(FILE *out, const char *text, int width);

// For HTML and SVG.
void write_markup_text(FILE *out, const char *text);

// One quoted field.
void write_csv_text(FILE *out, const char *text);
