#include "adapters/hex/sgf/syntax.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"
#include "protocol/os/charset.h"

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
    return charset_to_utf8(charset, bytes, &size);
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

// Looks ahead for a property, such as "CA[", that says how to parse what comes before it. Returns
// its value and all that follows, or NULL.
static const char *peek_at(const SgfCursor *cursor, const char *property) {
    for (const char *at = cursor->at + 1; *at && !inside_tree(at); at++)
        if (text_after(at, property) && !isupper((unsigned char)at[-1]))
            return text_after(at, property);
    return NULL;
}

static void find_dialect(SgfCursor *cursor) {
    const char *charset = cursor->is_utf8 ? NULL : peek_at(cursor, "CA[");
    const char *source = peek_at(cursor, "SO[");
    snprintf(cursor->charset, sizeof cursor->charset, "%.*s",
             charset ? (int)strcspn(charset, "]/") : 0, charset ? charset : "");
    const char *site = source ? strstr(source, "littlegolem") : NULL;
    bool is_little_golem =
        text_after(cursor->at, "(;FF[4]EV[") || (site && site < source + strcspn(source, "]"));
    cursor->escapes = !is_little_golem || peek_at(cursor, "GM["); // an editor has saved it again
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
        bool escaped = cursor->escapes && cursor->at[0] == '\\' && cursor->at[1];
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

// The walk through one game's tree.
typedef struct {
    SgfMainLine *line;
    bool seeks_ip; // the line goes to the node with IP, and not along the first branches
    bool has_ip, has_ended;
    long depth, node;
    OnSgfLeaf on_leaf; // with it, the walk never ends early
    void *context;
    bool at_leaf;
} Walk;

// Old files spell names out, as in `AddBlack`.
static bool read_property(SgfCursor *cursor, Walk *walk, Error *error) {
    SgfProperty property = {.node = walk->node, .depth = walk->depth};
    SgfMainLine *line = walk->line;
    const char *start = cursor->at;
    for (size_t length = 0; isalpha((unsigned char)*cursor->at); take(cursor))
        if (isupper((unsigned char)*cursor->at) && length + 1 < sizeof property.name)
            property.name[length++] = *cursor->at;
    if (!property.name[0] || peek_past_blanks(cursor) != '[')
        return fail(error, "expected a property such as B[a1] at '%.20s'", start);
    bool is_name = text_equal(property.name, "PB") || text_equal(property.name, "PW");
    walk->has_ip |= text_equal(property.name, "IP");
    while (peek_past_blanks(cursor) == '[') {
        property.line = cursor->line;
        char *bytes = read_value(cursor, is_name);
        if (!bytes)
            return fail(error, "the value of %s has no closing ']'", property.name);
        if (!walk->has_ended) {
            property.value = as_utf8(cursor, text_trim(bytes), line);
            ARRAY_PUSH(line->at, line->count) = property;
        }
        free(bytes);
    }
    return true;
}

// `mark` is one of ( ; ), each of which ends a node.
static void end_node(Walk *walk, char mark) {
    SgfMainLine *line = walk->line;
    if (!walk->on_leaf)
        walk->has_ended |= walk->seeks_ip ? walk->has_ip : mark == ')';
    else if (mark == ')' && walk->at_leaf)
        walk->on_leaf(walk->context, line);
    walk->at_leaf = mark != ')';
    walk->node++;
    while (mark == ')' && !walk->has_ended && line->count > 0 &&
           line->at[line->count - 1].depth == walk->depth)
        free(line->at[--line->count].value);
    walk->depth += (mark == '(') - (mark == ')');
}

static bool read_tree(SgfCursor *cursor, Walk *walk, int *last_line, Error *error) {
    do {
        char next = peek_past_blanks(cursor);
        if (!next || (walk->depth > 0 && is_surely_a_game(cursor->at)))
            return fail(error, "the game is cut off: it has no closing ')'");
        *last_line = cursor->line;
        if (strchr("(;)", next))
            end_node(walk, take(cursor));
        else if (!read_property(cursor, walk, error))
            return false;
    } while (walk->depth > 0);
    return true;
}

bool sgf_read_main_line(SgfCursor *cursor, SgfMainLine *line, int *line_at_fault, Error *error) {
    *line = (SgfMainLine){0};
    find_dialect(cursor);
    SgfCursor start = *cursor;
    Walk walk = {line};
    int last_line = cursor->line;
    if (read_tree(cursor, &walk, &last_line, error)) {
        if (!walk.has_ip)
            return true;
        sgf_main_line_free(line);
        *line = (SgfMainLine){0};
        return read_tree(&start, &(Walk){line, .seeks_ip = true}, &last_line, error);
    }
    *line_at_fault = last_line;
    while (*cursor->at && !is_surely_a_game(cursor->at))
        take(cursor);
    return false;
}

void sgf_read_leaves(SgfCursor cursor, OnSgfLeaf on_leaf, void *context) {
    SgfMainLine line = {0};
    find_dialect(&cursor);
    read_tree(&cursor, &(Walk){&line, .on_leaf = on_leaf, .context = context}, &(int){0},
              &(Error){0});
    sgf_main_line_free(&line);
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
