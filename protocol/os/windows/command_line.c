#include "protocol/os/windows/command_line.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "protocol/base/text.h"
#include "protocol/os/path.h"

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && text_same_name(dot, extension);
}

// By the C runtime's rules: backslashes are doubled only before a quote.
static char *quoted(const char *word) {
    if (*word && !strpbrk(word, " \t\r\n\"*?"))
        return text_copy(word);
    char *text = allocate(2 * strlen(word) + 3, 1), *end = stpcpy(text, "\"");
    for (; *word; word++) {
        char next = word[strspn(word, "\\")];
        if (*word == '"' || (*word == '\\' && (next == '"' || !next)))
            *end++ = '\\';
        *end++ = *word;
    }
    *end = '"';
    return text;
}

static char *quoted_program(const char *path) {
    char *text = text_format("\"%s\"", path);
    for (char *slash = text; (slash = strchr(slash, '/'));)
        *slash = '\\';
    return text;
}

// cmd.exe has rules of its own. Quotes keep it from obeying most characters, but not these.
static char *batch_line(const char *script, char **arguments, Error *error) {
    static const char UNQUOTABLE[] = "\"%\r\n";
    Words words = {0};
    words_adopt(&words, quoted_program(script));
    bool ok = !strpbrk(script, UNQUOTABLE);
    for (char **word = arguments; *word; word++) {
        ok &= !strpbrk(*word, UNQUOTABLE);
        bool is_plain = **word && !strpbrk(*word, " \t&|<>^(),;=!");
        words_adopt(&words, text_format(is_plain ? "%s" : "\"%s\"", *word));
    }
    char system[MAX_PATH] = "", *inner = words_join(words);
    GetSystemDirectoryA(system, sizeof system);
    char *line = ok ? text_format("\"%s\\cmd.exe\" /d /v:off /s /c \"%s\"", system, inner) : NULL;
    if (!ok)
        error_set(error, "a batch file's path and arguments cannot hold \", %% or a line break");
    free(inner);
    words_clear(&words);
    return line;
}

// The program that a script's first line names, as in `#!/usr/bin/env python3`; or NULL.
static char *interpreter_of(const char *script) {
    if (has_extension(script, ".py"))
        return program_find("python3");
    char first[256] = "";
    FILE *in = fopen(script, "r");
    bool is_script = in && fgets(first, sizeof first, in) && text_after(first, "#!");
    if (in)
        fclose(in);
    Words words = words_split(is_script ? first + 2 : "");
    char *found = NULL;
    for (size_t i = 0; i < words.count && i < 2 && !found; i++) {
        const char *slash = strrchr(words.at[i], '/'), *name = slash ? slash + 1 : words.at[i];
        found = text_equal(name, "env") ? NULL : program_find(name);
    }
    free(words.at);
    return found;
}

static char *program_line(const char *program, char **arguments) {
    Words words = {0};
    char *interpreter = path_allows(program, MAY_RUN) ? NULL : interpreter_of(program);
    if (interpreter)
        words_adopt(&words, quoted_program(interpreter));
    words_adopt(&words, quoted_program(program));
    for (char **word = arguments; *word; word++)
        words_adopt(&words, quoted(*word));
    char *line = words_join(words);
    words_clear(&words);
    free(interpreter);
    return line;
}

char *command_line(char **argv, const char *dir, Error *error) {
    bool is_in_dir = dir && path_has_folder(*argv) && !path_is_absolute(*argv);
    char *name = is_in_dir ? text_format("%s/%s", dir, *argv) : text_copy(*argv);
    char *program = program_find(name), *line = NULL;
    if (!program)
        error_set(error, "%s", strerror(ENOENT));
    else if (has_extension(program, ".bat") || has_extension(program, ".cmd"))
        line = batch_line(program, argv + 1, error);
    else
        line = program_line(program, argv + 1);
    free(program);
    free(name);
    return line;
}
