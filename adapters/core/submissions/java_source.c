#include "adapters/core/submissions/java_source.h"

#include <ctype.h>
#include <string.h>

#include "adapters/core/io/text/text_builder.h"
#include "config/textfile.h"

typedef struct {
    char text[200];
} Token;

static const char *after(const char *text, const char *end) {
    const char *found = strstr(text, end);
    return found ? found + strlen(end) : text + strlen(text);
}

static const char *after_literal(const char *text) {
    char quote = *text++;
    while (*text && *text != quote && *text != '\n')
        text += text[0] == '\\' && text[1] ? 2 : 1;
    return text + (*text != '\0');
}

static bool is_in_name(char letter) {
    return isalnum((unsigned char)letter) || (letter & 0x80) || (letter && strchr("_$.", letter));
}

// Reads a dotted name or one other character. A comment, a literal or a blank is an empty token.
static const char *read_token(const char *text, Token *token) {
    *token = (Token){0};
    if (text_after(text, "//"))
        return after(text, "\n");
    if (text_after(text, "/*"))
        return after(text + 2, "*/");
    if (*text == '"' || *text == '\'')
        return after_literal(text);
    int length = 1;
    while (is_in_name(*text) && is_in_name(text[length]))
        length++;
    if (!isspace((unsigned char)*text))
        snprintf(token->text, sizeof token->text, "%.*s", length, text);
    return text + length;
}

static void find_declarations(JavaSource *source) {
    Token token, previous = {0};
    char outer_class[sizeof source->main_class] = "";
    int depth = 0;
    bool is_public = false;
    for (const char *text = source->text; *text; previous = *token.text ? token : previous) {
        text = read_token(text, &token);
        depth += text_equal(token.text, "{") - text_equal(token.text, "}");
        is_public = depth == 0 && (is_public || text_equal(token.text, "public"));
        if (depth == 0 && text_equal(previous.text, "package"))
            memcpy(source->package, token.text, sizeof source->package);
        if (depth == 0 && text_equal(previous.text, "class"))
            snprintf(outer_class, sizeof outer_class, "%.99s", token.text);
        if (is_public || !*source->file_class)
            memcpy(source->file_class, outer_class, sizeof outer_class);
        if (depth == 1 && text_equal(previous.text, "void") && text_equal(token.text, "main"))
            memcpy(source->main_class, outer_class, sizeof outer_class);
    }
}

bool java_source_read(JavaSource *source, const char *path, Error *error) {
    *source = (JavaSource){0};
    Words lines;
    if (!textfile_lines(path, &lines, error))
        return false;
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    for (size_t i = 0; i < lines.count; i++) {
        text_make_printable(lines.at[i]);
        fprintf(out, "%s\n", lines.at[i]);
    }
    words_clear(&lines);
    source->text = text_end(&builder);
    find_declarations(source);
    return true;
}
