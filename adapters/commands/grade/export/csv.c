#include "adapters/commands/grade/export/csv.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/text/text_builder.h"
#include "protocol/base/text.h"

enum { LARGEST_FILE = 64 << 20 };

// Not through textfile.h, which would change the line ends and drop the byte order mark.
static bool read_bytes(Csv *csv, const char *path, Error *error) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return fail_on_file(error, path);
    size_t size = 0;
    int byte = EOF;
    while (size < LARGEST_FILE && (byte = getc(file)) > 0)
        ARRAY_PUSH(csv->bytes, size) = (char)byte;
    ARRAY_PUSH(csv->bytes, size) = '\0';
    bool ok = !ferror(file) || fail_on_file(error, path);
    fclose(file);
    return ok && (byte == EOF ||
                  fail(error, "%s %s", path,
                       byte ? "is 64 MiB or larger" : "is not CSV in UTF-8: save it as that"));
}

// The one that is commonest outside quotes. A decimal comma cannot outnumber the separators.
static char separator_of(const char *bytes) {
    size_t commas = 0, semicolons = 0, tabs = 0;
    for (bool quoted = false; *bytes; bytes++) {
        quoted ^= *bytes == '"';
        commas += !quoted && *bytes == ',';
        semicolons += !quoted && *bytes == ';';
        tabs += !quoted && *bytes == '\t';
    }
    return tabs > commas && tabs > semicolons ? '\t' : semicolons > commas ? ';' : ',';
}

// Returns false if a quote is not closed.
static bool read_cell(const Csv *csv, size_t start, CsvCell *cell) {
    const char *at = csv->bytes + start, ends[] = {csv->separator, '\r', '\n', '\0'};
    char *text = NULL;
    size_t length = 0;
    at += strspn(at, " ");
    bool quoted = *at == '"';
    for (at += quoted; *at && (quoted || !strchr(ends, *at)); at++) {
        if (quoted && *at == '"' && at[1] != '"') {
            quoted = false;
            continue;
        }
        at += quoted && *at == '"';
        ARRAY_PUSH(text, length) = *at;
    }
    ARRAY_PUSH(text, length) = '\0';
    *cell = (CsvCell){start, (size_t)(at - csv->bytes), text_copy(text_trim(text))};
    free(text);
    return !quoted;
}

bool csv_read(Csv *csv, const char *path, Error *error) {
    *csv = (Csv){0};
    if (!read_bytes(csv, path, error))
        return false;
    const char *bytes = csv->bytes;
    csv->separator = separator_of(bytes);
    for (size_t at = (size_t)(text_skip_bom(bytes) - bytes); bytes[at];) {
        CsvRow *row = &ARRAY_PUSH(csv->rows, csv->count);
        *row = (CsvRow){0};
        for (bool more = true; more; at += more) {
            CsvCell *cell = &ARRAY_PUSH(row->cells, row->count);
            if (!read_cell(csv, at, cell))
                return fail(error, "%s: a quote in row %zu is not closed", path, csv->count);
            at = cell->end;
            more = bytes[at] == csv->separator;
        }
        at += strspn(bytes + at, "\r\n");
    }
    return true;
}

void csv_free(Csv *csv) {
    for (CsvRow *row = csv->rows; row < csv->rows + csv->count; row++) {
        for (size_t i = 0; i < row->count; i++) {
            free(row->cells[i].text);
            free(row->cells[i].replacement);
        }
        free(row->cells);
    }
    free(csv->rows);
    free(csv->bytes);
}

const char *csv_text(const CsvRow *row, int column) {
    return column >= 0 && (size_t)column < row->count ? row->cells[column].text : "";
}

char *csv_format(const Csv *csv) {
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    size_t copied = 0;
    for (const CsvRow *row = csv->rows; row < csv->rows + csv->count; row++)
        for (const CsvCell *cell = row->cells; cell < row->cells + row->count; cell++)
            if (cell->replacement) {
                fwrite(csv->bytes + copied, 1, cell->start - copied, out);
                fputs(cell->replacement, out);
                copied = cell->end;
            }
    fputs(csv->bytes + copied, out);
    return text_end(&builder);
}
