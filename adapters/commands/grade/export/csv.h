// A CSV file whose cells can be replaced, while every other byte stays as it was.
#pragma once

#include "protocol/base/base.h"

typedef struct {
    size_t start, end; // in the file, with any quotes
    char *text;        // without them, and without blanks around it
    char *replacement; // the bytes to write instead, or NULL; the table frees it
} CsvCell;

typedef struct {
    CsvCell *cells;
    size_t count;
} CsvRow;

typedef struct {
    char *bytes;
    char separator; // a comma, a semicolon or a tab
    CsvRow *rows;
    size_t count;
} Csv;

// Call csv_free whatever the outcome.
bool csv_read(Csv *csv, const char *path, Error *error);
void csv_free(Csv *csv);

// "" if the row has no such column.
const char *csv_text(const CsvRow *row, int column);

// The file with its replacements, for the caller to free.
char *csv_format(const Csv *csv);
