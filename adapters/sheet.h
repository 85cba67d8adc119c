// A table of results, filled cell by cell and written for a terminal, as Markdown or as CSV.
#pragma once

#include <stdio.h>

#include "protocol/words.h"

// Start from {0}.
typedef struct {
    Words headings, cells;
} Sheet;

// Adds columns, named with '|' between them. All columns come before the first cell.
void sheet_add_columns(Sheet *sheet, const char *headings);
void sheet_add_column(Sheet *sheet, const char *heading);

// Each fills the next cell. A number that is not finite leaves it blank.
PRINTF_LIKE(2) void sheet_add(Sheet *sheet, const char *format, ...);
void sheet_add_number(Sheet *sheet, double number, int decimals);

size_t sheet_rows(const Sheet *sheet);

void sheet_write_text(FILE *out, const Sheet *sheet);
void sheet_write_markdown(FILE *out, const Sheet *sheet);
void sheet_write_csv(FILE *out, const Sheet *sheet);

void sheet_free(Sheet *sheet);

// The text with no markup left in it, for the caller to free.
char *markdown_text(const char *text);
