#include "adapters/sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/escape.h"
#include "protocol/text.h"

typedef struct {
    int width;
    bool numeric;
} Column;

void sheet_add_column(Sheet *sheet, const char *heading) {
    words_append(&sheet->headings, heading);
}

void sheet_add_columns(Sheet *sheet, const char *headings) {
    char *copy = text_copy(headings), *rest = copy;
    while (rest)
        sheet_add_column(sheet, strsep(&rest, "|"));
    free(copy);
}

void sheet_add(Sheet *sheet, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    words_append(&sheet->cells, text);
    free(text);
}

void sheet_add_number(Sheet *sheet, double number, int decimals) {
    if (isfinite(number))
        sheet_add(sheet, "%.*f", decimals, fabs(number) < 0.5 * pow(10, -decimals) ? 0 : number);
    else
        sheet_add(sheet, "%s", "");
}

size_t sheet_rows(const Sheet *sheet) {
    return sheet->headings.count ? sheet->cells.count / sheet->headings.count : 0;
}

static double number_in(const char *text) {
    char *end;
    double number = strtod(text, &end);
    return *text && !*end && !text[strspn(text, "-.0123456789")] ? number : NAN;
}

// Line 0 is the heading.
static const char *text_on_line(const Sheet *sheet, size_t line, size_t column) {
    return line == 0 ? sheet->headings.at[column]
                     : sheet->cells.at[(line - 1) * sheet->headings.count + column];
}

char *markdown_text(const char *text) {
    char *escaped = allocate(2 * strlen(text) + 1, 1);
    for (char *end = escaped; *text; *end++ = *text++)
        if (strchr("\\`*_[]<>|&~$", *text))
            *end++ = '\\';
    text_make_printable(escaped);
    return escaped;
}

static char *shown_text(const Sheet *sheet, size_t line, size_t column, bool markdown) {
    return (markdown ? markdown_text : text_copy)(text_on_line(sheet, line, column));
}

static Column measure_column(const Sheet *sheet, size_t index, bool markdown) {
    Column column = {.width = 3, .numeric = true};
    for (size_t line = 0; line <= sheet_rows(sheet); line++) {
        char *text = shown_text(sheet, line, index, markdown);
        column.width = max(column.width, text_width(text));
        column.numeric &= line == 0 || !*text || !isnan(number_in(text));
        free(text);
    }
    return column;
}

static void write_line(FILE *out, const Sheet *sheet, const Column *columns, size_t line,
                       bool markdown) {
    size_t count = sheet->headings.count;
    while (!markdown && count > 1 && !*text_on_line(sheet, line, count - 1))
        count--;
    for (size_t i = 0; i < count; i++) {
        char *text = shown_text(sheet, line, i, markdown);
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

static void write_aligned(FILE *out, const Sheet *sheet, bool markdown) {
    Column *columns = allocate(sheet->headings.count, sizeof *columns);
    for (size_t i = 0; i < sheet->headings.count; i++)
        columns[i] = measure_column(sheet, i, markdown);
    for (size_t line = 0; line <= sheet_rows(sheet); line++) {
        write_line(out, sheet, columns, line, markdown);
        if (markdown && line == 0)
            write_rule(out, columns, sheet->headings.count);
    }
    free(columns);
}

void sheet_write_text(FILE *out, const Sheet *sheet) {
    write_aligned(out, sheet, false);
}

void sheet_write_markdown(FILE *out, const Sheet *sheet) {
    write_aligned(out, sheet, true);
}

void sheet_write_csv(FILE *out, const Sheet *sheet) {
    for (size_t line = 0; line <= sheet_rows(sheet); line++)
        for (size_t i = 0; i < sheet->headings.count; i++) {
            const char *text = text_on_line(sheet, line, i);
            if (*text && isnan(number_in(text)))
                write_csv_text(out, "", text);
            else
                fputs(text, out);
            fputc(i + 1 < sheet->headings.count ? ',' : '\n', out);
        }
}

void sheet_free(Sheet *sheet) {
    words_clear(&sheet->headings);
    words_clear(&sheet->cells);
}
