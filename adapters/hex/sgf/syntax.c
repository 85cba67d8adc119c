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

static char *decode(const char *bytes, size_t size, const char *charset) {
    return textfile_convert(bytes, &size, charset, "UTF-8");
}

static bool is_valid(const char *bytes, size_t size, const char *charset) {
    char *text = decode(bytes, size, charset);
    bool valid = text;
    free(text);
    return valid;
}

SgfCursor sgf_cursor(const char *text, int first_line) {
    return (SgfCursor){text, first_line, is_valid(text, strlen(text), "UTF-8")};
}

// If a tree starts here, what follows its "(;". Otherwise NULL.
static const char *inside_tree(const char *at) {
    return *at == '(' ? text_after(at + 1 + strspn(at + 1, BLANKS), ";") : NULL;
}

// A variation starts as a game does, but has none of the properties of a root node.
static bool is_surely_a_game(const char *at) {
    static const char *const ROOT_PROPERTIES[] = {"FF[", "GM[", "SZ[", "AP[", "CA["};
    const char *node = inside_tree(at);
    for (size_t i = 0; node && i < COUNT(ROOT_PROPERTIES); i++)
        if (text_after(node + strspn(node, BLANKS), ROOT_PROPERTIES[i]))
            return true;
    return false;
}

bool sgf_find_game(SgfCursor *cursor) {
    while (*cursor->at && !inside_tree(cursor->at))
        take(cursor);
    return *cursor->at;
}

// CA may follow the names that it applies to, so it is looked for before the game is parsed.
static void find_charset(SgfCursor *cursor) {
    cursor->charset[0] = '\0';
    for (const char *at = cursor->at + 1; *at && !inside_tree(at) && !cursor->charset[0]; at++)
        if (text_after(at, "CA[") && !isupper((unsigned char)at[-1]))
            snprintf(cursor->charset, sizeof cursor->charset, "%.*s", (int)strcspn(at + 3, "]/"),
                     at + 3);
}

// In Shift JIS, GBK and Big5, the second byte of a character may look like `]` or a backslash.
static size_t character_length(const SgfCursor *cursor, const char *at) {
    bool is_double = (unsigned char)*at >= 0x80 && *cursor->charset && at[1] &&
                     !is_valid(at, 1, cursor->charset) && is_valid(at, 2, cursor->charset);
    return is_double ? 2 : 1;
}

// Latin-1 is SGF's default, though most files that declare nothing are in UTF-8.
static char *as_utf8(const SgfCursor *cursor, const char *text, SgfMainLine *line) {
    if (cursor->is_utf8)
        return text_copy(text);
    char *decoded = decode(text, strlen(text), *cursor->charset ? cursor->charset : "UTF-8");
    line->has_foreign_text |= !decoded && *cursor->charset;
    return decoded ? decoded : decode(text, strlen(text), "ISO-8859-1");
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

// The cursor is at the `[`. Returns the bytes of the value, or NULL if it is never closed. A
// backslash makes the next character plain text; with a line end it is a soft break, and both go.
static char *read_value(SgfCursor *cursor, bool is_name) {
    char *text = NULL;
    size_t length = 0;
    take(cursor);
    while (*cursor->at && !(*cursor->at == ']' && (!is_name || ends_name(cursor->at + 1)))) {
        bool escaped = cursor->at[0] == '\\' && cursor->at[1];
        cursor->at += escaped;
        for (size_t left = character_length(cursor, cursor->at); left > 0; left--) {
            char byte = take(cursor);
            if (!escaped || byte != '\n')
                ARRAY_PUSH(text, length) = strchr(BLANKS, byte) ? ' ' : byte;
        }
    }
    ARRAY_PUSH(text, length) = '\0';
    if (*cursor->at && take(cursor))
        return text;
    free(text);
    return NULL;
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
        char *bytes = read_value(cursor, is_name);
        if (!bytes)
            return fail(error, "the value of %s has no closing ']'", property.name);
        if (line) {
            property.value = as_utf8(cursor, text_trim(bytes), line);
            ARRAY_PUSH(line->at, line->count) = property;
        }
        free(bytes);
    }
    return true;
}

// The main line takes the first branch each time, so it ends at the first `)`.
static bool read_tree(SgfCursor *cursor, SgfMainLine *line, int *last_line, Error *error) {
    bool in_main_line = true;
    long depth = 0;
    do {
        char next = peek_past_blanks(cursor);
        if (!next || (depth > 0 && is_surely_a_game(cursor->at)))
            return fail(error, "the game is cut off: it has no closing ')'");
        *last_line = cursor->line;
        if (strchr("(;)", next))
            take(cursor);
        else if (!read_property(cursor, in_main_line ? line : NULL, error))
            return false;
        depth += (next == '(') - (next == ')');
        in_main_line &= next != ')';
    } while (depth > 0);
    return true;
}

bool sgf_read_main_line(SgfCursor *cursor, SgfMainLine *line, int *line_at_fault, Error *error) {
    *line = (SgfMainLine){0};
    if (!cursor->is_utf8)
        find_charset(cursor);
    int last_line = cursor->line;
    if (read_tree(cursor, line, &last_line, error))
        return true;
    *line_at_fault = last_line;
    while (*cursor->at && !is_surely_a_game(cursor->at))
        take(cursor);
    return false;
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
    char *lines = text_copy(value);
    fprintf(out, "%s[", name);
    for (char *rest = lines; rest;) {
        char *line = strsep(&rest, "\n");
        text_make_printable(line);
        for (const char *at = line; *at; at++)
            fprintf(out, *at == ']' || *at == '\\' ? "\\%c" : "%c", *at);
        fputc(rest ? '\n' : ']', out);
    }
    free(lines);
}
