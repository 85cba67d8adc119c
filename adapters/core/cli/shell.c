#include "adapters/core/cli/shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/text/text_builder.h"
#include "config/locate.h"
#include "protocol/base/text.h"
#include "protocol/os/path.h"

static const char BLANKS[] = " \t\r\n";

// Where it separates folders, a backslash is an ordinary character.
static bool has_escapes(void) {
    return !is_folder_separator('\\');
}

// Copies one word without its quoting. Returns what follows it, or NULL if a quote is left open.
static const char *read_word(const char *text, char *word) {
    char quote = 0;
    for (; *text && (quote || !strchr(BLANKS, *text)); text++) {
        bool escapes = has_escapes() && *text == '\\' && text[1] &&
                       (!quote || (quote == '"' && strchr("\"\\$`", text[1])));
        if (escapes)
            *word++ = *++text;
        else if (*text == quote)
            quote = 0;
        else if (!quote && (*text == '"' || *text == '\''))
            quote = *text;
        else
            *word++ = *text;
    }
    *word = '\0';
    return quote ? NULL : text;
}

bool shell_split(const char *text, Words *words, Error *error) {
    char *word = allocate(strlen(text) + 1, 1);
    const char *rest = text;
    while (rest && *(rest += strspn(rest, BLANKS)))
        if ((rest = read_word(rest, word)))
            words_append(words, word);
    free(word);
    return rest || fail(error, "a quote is not closed in: %.200s", text);
}

bool command_split(const char *command, Words *argv, Error *error) {
    // A path with blanks loses its quotes in an INI file.
    if (path_has_folder(command) && path_exists(command))
        words_append(argv, command);
    else if (!shell_split(command, argv, error))
        return false;
    if (argv->count == 0)
        return fail(error, "the command is empty");
    char *beside = path_has_folder(argv->at[0]) ? NULL : locate_program(argv->at[0]);
    if (beside) {
        free(argv->at[0]);
        argv->at[0] = beside;
    }
    return true;
}

static void write_quoted(FILE *out, const char *word) {
    fputs(*word ? "" : "''", out);
    for (; *word; word++)
        if (has_escapes())
            fprintf(out, strchr(BLANKS, *word) || strchr("'\"\\", *word) ? "\\%c" : "%c", *word);
        else if (*word == '"')
            fputs("'\"'", out);
        else
            fprintf(out, strchr(BLANKS, *word) || *word == '\'' ? "\"%c\"" : "%c", *word);
}

static const char *quote_all(Words arguments, const char *prefix, Words *texts) {
    TextBuilder builder;
    FILE *out = text_begin(&builder);
    fputs(prefix, out);
    for (size_t i = 0; i < arguments.count; i++) {
        fputs(i ? " " : "", out);
        write_quoted(out, arguments.at[i]);
    }
    return words_adopt(texts, text_end(&builder));
}

const char *shell_join(Words arguments, Words *texts) {
    return arguments.count == 1 ? arguments.at[0] : quote_all(arguments, "", texts);
}

const char *command_with(const char *program, const char *dir, Words arguments, Words *texts) {
    if (!dir && arguments.count == 0)
        return program;
    char *path =
        dir && !path_is_absolute(program) ? text_format("%s/%s", dir, program) : text_copy(program);
    bool is_file = path_has_folder(path) && path_kind(path) == PATH_FILE;
    char *file = text_format("%s%s", path_has_folder(program) ? "" : "./", program);
    char *head = text_format("%s%s", is_file ? quote_all((Words){&file, 1}, "", texts) : program,
                             arguments.count ? " " : "");
    const char *command = quote_all(arguments, head, texts);
    free(head);
    free(file);
    free(path);
    return command;
}

// A game's name may come from an engine, so it stays one word.
const char *engine_of_game(const char *game, Words *texts) {
    return quote_all((Words){(char **)&game, 1}, "ply-", texts);
}
