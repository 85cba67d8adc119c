#include "adapters/io/text_table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/io/escape.h"
#include "protocol/base/text.h"

typedef struct {
    int width;
    bool numeric;
} Column;

void text_table_add_column(TextTable *table, const char *heading) {
    words_append(&table->headings, heading);
}

void text_table_add_columns(TextTable *table, const char *headings) {
    char *copy = text_copy(headings), *rest = copy;
    while (rest)
        text_table_add_column(table, strsep(&rest, "|"));
    free(copy);
}

void text_table_add(TextTable *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    words_append(&table->cells, text);
    free(text);
}

void text_table_add_number(TextTable *table, double number, int decimals) {
    if (isfinite(number))
        text_table_add(table, "%.*f", decimals,
                       fabs(number) < 0.5 * pow(10, -decimals) ? 0 : number);
    else
        text_table_add(table, "%s", "");
}

size_t text_table_rows(const TextTable *table) {
    return table->headings.count ? table->cells.count / table->headings.count : 0;
}

static double number_in(const char *text) {
    char *end;
    double number = strtod(text, &end);
    return *text && !*end && !text[strspn(text, "-.0123456789")] ? number : NAN;
}

// Line 0 is the heading.
static const char *text_on_line(const TextTable *table, size_t line, size_t column) {
    return line == 0 ? table->headings.at[column]
                     : table->cells.at[(line - 1) * table->headings.count + column];
}

char *markdown_text(const char *text) {
    char *escaped = allocate(2 * strlen(text) + 1, 1);
    for (char *end = escaped; *text; *end++ = *text++)
        if (strchr("\\`*_[]<>|&~$", *text))
            *end++ = '\\';
    text_make_printable(escaped);
    return escaped;
}

static char *shown_text(const TextTable *table, size_t line, size_t column, bool markdown) {
    return (markdown ? markdown_text : text_copy)(text_on_line(table, line, column));
}

static Column measure_column(const TextTable *table, size_t index, bool markdown) {
    Column column = {.width = 3, .numeric = true};
    for (size_t line = 0; line <= text_table_rows(table); line++) {
        char *text = shown_text(table, line, index, markdown);
        column.width = max(column.width, text_width(text));
        column.numeric &= line == 0 || !*text || !isnan(number_in(text));
        free(text);
    }
    return column;
}

static void write_line(FILE *out, const TextTable *table, const Column *columns, size_t line,
                       bool markdown) {
    size_t count = table->headings.count;
    while (!markdown && count > 1 && !*text_on_line(table, line, count - 1))
        count--;
    for (size_t i = 0; i < count; i++) {
        char *text = shown_text(table, line, i, markdown);
        int indent = columns[i].numeric ? columns[i].width - text_width(text) : 0;
        fprintf(out, "%s%*s", markdown ? "| " : i ? " " : "", indent, "");
        bool last = !markdown && i + 1 == count;
        write_padded(out, text, last ? 0 : columns[i].width - indent + 1);
        free(text);
    }
    fputs(markdown ? "|\n" : "\n", out);
}

static void write_rule(FILE *out, const Column *columns, size_t count) {
    for (const Column *column = columns; column < columns + count; column++) {
        fputc('|', out);
        for (int i = 0; i <= column->width; i++)
            fputc('-', out);
        fputc(column->numeric ? ':' : '-', out);
    }
    fputs("|\n", out);
}

static void write_aligned(FILE *out, const TextTable *table, bool markdown) {
    Column *columns = allocate(table->headings.count, sizeof *columns);
    for (size_t i = 0; i < table->headings.count; i++)
        columns[i] = measure_column(table, i, markdown);
    for (size_t line = 0; line <= text_table_rows(table); line++) {
        write_line(out, table, columns, line, markdown);
        if (markdown && line == 0)
            write_rule(out, columns, table->headings.count);
    }
    free(columns);
}

void text_table_write_text(FILE *out, const TextTable *table) {
    write_aligned(out, table, false);
}

void text_table_write_markdown(FILE *out, const TextTable *table) {
    write_aligned(out, table, true);
}

void text_table_write_csv(FILE *out, const TextTable *table) {
    for (size_t line = 0; line <= text_table_rows(table); line++)
        for (size_t i = 0; i < table->headings.count; i++) {
            const char *text = text_on_line(table, line, i);
            if (*text && isnan(number_in(text)))
                write_csv_text(out, "", text);
            else
                fputs(text, out);
            fputc(i + 1 < table->headings.count ? ',' : '\n', out);
        }
}

void text_table_free(TextTable *table) {
    words_clear(&table->headings);
    words_clear(&table->cells);
}
