#include "adapters/core/io/text/escape.h"

#include <stdlib.h>
#include <string.h>

enum { NICKNAME_LENGTH = 40 }; // in bytes

void write_markup_text(FILE *out, const char *text) {
    static const char SPECIAL[] = "&<>\"'";
    static const char *const ENTITIES[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    char *printable = text_printable(text);
    for (const char *at = printable; *at; at++) {
        const char *special = strchr(SPECIAL, *at);
        if (special)
            fputs(ENTITIES[special - SPECIAL], out);
        else
            fputc(*at, out);
    }
    free(printable);
}

void write_markup_element(FILE *out, const char *tag, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    fprintf(out, "<%s>", tag);
    write_markup_text(out, text);
    fprintf(out, "</%s>\n", tag);
    free(text);
}

// A spreadsheet takes a field that starts with one of these for a formula, even in quotes. A
// leading apostrophe marks it as text.
void write_csv_text(FILE *out, const char *text) {
    char *printable = text_printable(text), first = printable[strspn(printable, " ")];
    fprintf(out, "\"%s", first && strchr("=+-@", first) ? "'" : "");
    for (const char *at = printable; *at; at++) {
        if (*at == '"')
            fputc('"', out);
        fputc(*at, out);
    }
    fputc('"', out);
    free(printable);
}

char *nickname_clean(const char *text) {
    char *cut = text_format("%.*s", NICKNAME_LENGTH, text + strspn(text, " \t"));
    char *name = text_trim(cut);
    text_make_printable(name);
    for (char *at = name; *at; at++) {
        bool bad_start = at == name && strchr(".-", *at), bad_end = !at[1] && *at == '.';
        if (bad_start || bad_end || strchr(":/\\*?\"<>|", *at))
            *at = '_';
    }
    char *clean = text_copy(*name ? name : "player");
    free(cut);
    return clean;
}
