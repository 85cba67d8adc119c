#include "adapters/hex/sgf/syntax.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "config/textfile.h"
#include "protocol/base/text.h"

static const char BLANKS[] = " \t\n\f\v";

static char take(SgfCursor *cursor) {
    cursor->line += *cursor->at == '\n';
    return *cursor->at++;
}

static char peek_past_blanks(SgfCursor *cursor) {
    while (*cursor->at && strchr(BLANKS, *cursor->at))
        take(cursor);
    return *cursor->at;
}

bool sgf_find_game(SgfCursor *cursor) {
    while (*cursor->at &&
           !(*cursor->at == '(' && cursor->at[1 + strspn(cursor->at + 1, BLANKS)] == ';'))
        take(cursor);
    return *cursor->at;
}

// SGF's default is Latin-1, though most files are UTF-8 without saying so.
static char *as_utf8(const char *text) {
    char *valid = textfile_convert(text, &(size_t){strlen(text)}, "UTF-8", "UTF-8");
    return valid ? valid : textfile_convert(text, &(size_t){strlen(text)}, "ISO-8859-1", "UTF-8");
}

// Little Golem does not escape names, so there a `]` ends the value only if SGF goes on after it.
static bool ends_name(const char *after) {
    after += strspn(after, BLANKS);
    const char *past_letters = after;
    while (isupper((unsigned char)*past_letters))
        past_letters++;
    past_letters += strspn(past_letters, BLANKS);
    return past_letters == after ? strchr(";()", *after) != NULL : *past_letters == '[';
}

static const char *end_of_value(const char *at, bool is_name) {
    for (; *at && !(*at == ']' && (!is_name || ends_name(at + 1))); at++)
        at += *at == '\\' && at[1];
    return at;
}

// The cursor is at the `[`. Returns NULL if the value is never closed.
static char *read_value(SgfCursor *cursor, bool is_name) {
    const char *end = end_of_value(cursor->at + 1, is_name);
    if (!*end)
        return NULL;
    char *text = allocate((size_t)(end - cursor->at), 1), *out = text;
    for (take(cursor); cursor->at < end;) {
        char letter = take(cursor);
        if (letter == '\\')
            letter = take(cursor);
        *out++ = strchr(BLANKS, letter) ? ' ' : letter;
    }
    take(cursor);
    char *value = as_utf8(text_trim(text));
    free(text);
    return value;
}

// `line` is NULL in a variation. Old files spell names out, as in `AddBlack`.
static bool read_property(SgfCursor *cursor, SgfMainLine *line, Error *error) {
    SgfProperty property = {0};
    const char *start = cursor->at;
    for (size_t length = 0; isalpha((unsigned char)*cursor->at); take(cursor))
        if (isupper((unsigned char)*cursor->at) && length + 1 < sizeof property.name)
            property.name[length++] = *cursor->at;
    if (!property.name[0] || peek_past_blanks(cursor) != '[')
        return fail(error, "expected a property such as B[a1] at '%.20s'", start);
    bool is_name = text_equal(property.name, "PB") || text_equal(property.name, "PW");
    while (peek_past_blanks(cursor) == '[') {
        property.line = cursor->line;
        if (!(property.value = read_value(cursor, is_name)))
            return fail(error, "the value of %s has no closing ']'", property.name);
        if (line)
            ARRAY_PUSH(line->at, line->count) = property;
        else
            free(property.value);
    }
    return true;
}

// The main line takes the first branch each time, so it ends at the first `)`.
bool sgf_read_main_line(SgfCursor *cursor, SgfMainLine *line, Error *error) {
    *line = (SgfMainLine){0};
    bool in_main_line = true;
    long depth = 0;
    do {
        char next = peek_past_blanks(cursor);
        if (!next)
            return fail(error, "the game is cut off: it has no closing ')'");
        if (strchr("(;)", next))
            take(cursor);
        else if (!read_property(cursor, in_main_line ? line : NULL, error))
            return false;
        depth += (next == '(') - (next == ')');
        in_main_line &= next != ')';
    } while (depth > 0);
    return true;
}

void sgf_main_line_free(SgfMainLine *line) {
    for (size_t i = 0; i < line->count; i++)
        free(line->at[i].value);
    free(line->at);
}

const char *sgf_value(const SgfMainLine *line, const char *name) {
    for (size_t i = 0; i < line->count; i++)
        if (text_equal(line->at[i].name, name))
            return line->at[i].value;
    return "";
}

void sgf_write_property(FILE *out, const char *name, const char *value) {
    char *printable = text_printable(value);
    fprintf(out, "%s[", name);
    for (const char *at = printable; *at; at++)
        fprintf(out, *at == ']' || *at == '\\' ? "\\%c" : "%c", *at);
    fputc(']', out);
    free(printable);
}
