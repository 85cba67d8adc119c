// Writes other people's text so that it stays text: in a page, or in a spreadsheet.
#pragma once

#include <stdio.h>

#include "protocol/base/text.h"

// For HTML and SVG.
void write_markup_text(FILE *out, const char *text);

// One quoted field.
void write_csv_text(FILE *out, const char *text);
