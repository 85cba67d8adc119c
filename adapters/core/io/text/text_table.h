// A table of results, filled cell by cell and written for a terminal, as Markdown, CSV or
// HTML. Columns of figures are aligned on the right.
#pragma once

#include <stdio.h>

#include "protocol/base/words.h"

// Start from {0}.
typedef struct {
    Words headings, cells;
    Words links; // optional, in HTML: for each row, where its cell in `link_column` leads
    size_t link_column;
} TextTable;

// Adds columns, named with '|' between them. All columns come before the first cell.
void text_table_add_columns(TextTable *table, const char *headings);

// Each fills the next cell. A number that is not finite leaves it blank.
PRINTF_LIKE(2) void text_table_add(TextTable *table, const char *format, ...);
void text_table_add_number(TextTable *table, double number, int decimals);

size_t text_table_rows(const TextTable *table);

void text_table_write_text(FILE *out, const TextTable *table);
void text_table_write_markdown(FILE *out, const TextTable *table);
void text_table_write_csv(FILE *out, const TextTable *table);
// `class_of` is optional, and gives the CSS class of a figure. Other cells have the class "text".
void text_table_write_html(FILE *out, const TextTable *table,
                           const char *(*class_of)(const char *cell));

void text_table_free(TextTable *table);

// The text with no markup left in it, for the caller to free.
char *markdown_text(const char *text);
