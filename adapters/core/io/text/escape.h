// Writes other people's text so that it stays text: in a page, a spreadsheet or a file name.
#pragma once

#include <stdio.h>

#include "protocol/base/text.h"

// For HTML and SVG.
void write_markup_text(FILE *out, const char *text);

// The formatted text, between <tag> and </tag>.
PRINTF_LIKE(3) void write_markup_element(FILE *out, const char *tag, const char *format, ...);

// One quoted field.
void write_csv_text(FILE *out, const char *text);

// A player's name, made safe as a file name on any system and as text on a terminal. It is never
// empty, and never starts with '.' or '-'. The caller frees it.
__attribute__((returns_nonnull)) char *nickname_clean(const char *text);
