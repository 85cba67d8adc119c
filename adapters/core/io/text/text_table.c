#include "adapters/core/io/text/text_table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/text/escape.h"

typedef struct {
    int width;
    bool numeric;
} Column;

void text_table_add_columns(TextTable *table, const char *headings) {
    char *copy = text_copy(headings), *rest = copy;
    while (rest)
        words_append(&table->headings, strsep(&rest, "|"));
    free(copy);
}

void text_table_add(TextTable *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    words_adopt(&table->cells, text_vformat(format, arguments));
    va_end(arguments);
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

static bool is_number(const char *text) {
    char *end;
    strtod(text, &end);
    return !*end && !text[strspn(text, "-.0123456789")];
}

// Such as 12, 50.0%, >99 or 3-1-0; or what stands in for one.
static bool is_figure(const char *text) {
    static const char *const OTHERS[] = {"inf", "-inf", "n/a", "n/a%"};
    return !text[strspn(text, "<>-.%0123456789")] || names_find(NAMES(OTHERS), text) >= 0;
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
    return (markdown ? markdown_text : text_printable)(text_on_line(table, line, column));
}

// The caller frees them.
static Column *measure_columns(const TextTable *table, bool markdown) {
    Column *columns = allocate(table->headings.count, sizeof *columns);
    for (size_t i = 0; i < table->headings.count; i++) {
        columns[i] = (Column){.width = 3, .numeric = true};
        for (size_t line = 0; line <= text_table_rows(table); line++) {
            char *text = shown_text(table, line, i, markdown);
            columns[i].width = max(columns[i].width, text_width(text));
            columns[i].numeric &= line == 0 || is_figure(text);
            free(text);
        }
    }
    return columns;
}

static void write_line(FILE *out, const TextTable *table, const Column *columns, size_t line,
                       bool markdown) {
    size_t count = table->headings.count;
    while (!markdown && count > 1 && !*text_on_line(table, line, count - 1))
        count--;
    for (size_t i = 0; i < count; i++) {
        char *text = shown_text(table, line, i, markdown);
        int blanks = columns[i].width - text_width(text), indent = columns[i].numeric ? blanks : 0;
        bool last = !markdown && i + 1 == count;
        fprintf(out, "%s%*s%s%*s",
                markdown ? "| "
                : i      ? " "
                         : "",
                indent, "", text, last ? 0 : blanks - indent + 1, "");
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
    Column *columns = measure_columns(table, markdown);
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
            bool is_key = line == 0 && !text[strspn(text, "abcdefghijklmnopqrstuvwxyz")];
            if (is_key || is_number(text))
                fputs(text, out);
            else
                write_csv_text(out, text);
            fputc(i + 1 < table->headings.count ? ',' : '\n', out);
        }
}

void text_table_write_html(FILE *out, const TextTable *table,
                           const char *(*class_of)(const char *cell)) {
    Column *columns = measure_columns(table, false);
    fputs("<div><table>\n", out);
    for (size_t line = 0; line <= text_table_rows(table); line++)
        for (size_t i = 0; i < table->headings.count; i++) {
            const char *text = text_on_line(table, line, i), *tag = line ? "td" : "th";
            fprintf(out, "%s<%s class=\"%s\">", i ? "" : "<tr>", tag,
                    !columns[i].numeric ? "text"
                    : class_of          ? class_of(text)
                                        : "");
            bool is_link = line > 0 && line <= table->links.count && i == table->link_column;
            if (is_link)
                fprintf(out, "<a href=\"%s\">", table->links.at[line - 1]);
            write_markup_text(out, text);
            fprintf(out, "%s</%s>%s", is_link ? "</a>" : "", tag,
                    i + 1 < table->headings.count ? "" : "</tr>\n");
        }
    fputs("</table></div>\n", out);
    free(columns);
}

void text_table_free(TextTable *table) {
    words_clear(&table->headings);
    words_clear(&table->cells);
    words_clear(&table->links);
}
