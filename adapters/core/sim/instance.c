#include "adapters/core/sim/instance.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/terminal/console.h"
#include "config/textfile.h"
#include "protocol/base/text.h"

// A spreadsheet saves an empty row as commas.
static void add_line(Words *lines, const char *line) {
    if (line[strspn(line, ", \t")] && *line != ';')
        words_append(lines, line);
}

Words instance_lines(const char *text) {
    Words lines = {0};
    char *copy = text_copy(text);
    for (char *rest = copy; rest;)
        add_line(&lines, text_trim(strsep(&rest, "\n")));
    free(copy);
    return lines;
}

// Clears the lines.
static char *checked_fen(Words *lines, BoardReader read, Referee *referee, Error *error) {
    error_set(error, "there is no board");
    char *fen = lines->count ? read(*lines, error) : NULL;
    words_clear(lines);
    if (fen && await(referee_set(referee, fen, (Words){0}), error))
        return fen;
    free(fen);
    return NULL;
}

char *instance_from_file(const char *path, BoardReader read, Referee *referee, Error *error) {
    Words all, lines = {0};
    if (!textfile_lines(path, &all, error))
        return NULL;
    for (size_t i = 0; i < all.count; i++)
        add_line(&lines, all.at[i]);
    words_clear(&all);
    char *fen = checked_fen(&lines, read, referee, error);
    if (!fen)
        error_set(error, "%s: %s", path, error->text);
    return fen;
}

// Returns false once the input has ended.
static bool type_lines(Words *lines) {
    for (bool more = true; more;) {
        char prompt[32];
        snprintf(prompt, sizeof prompt, "%2zu> ", lines->count + 1);
        if (!await(console_request(prompt), &(Error){0}))
            return false;
        more = *console_line() || lines->count == 0;
        add_line(lines, console_line());
    }
    return true;
}

char *instance_from_prompt(const char *help, BoardReader read, Referee *referee, Error *error) {
    printf("%s\nEnd with an empty line.\n", help);
    for (;;) {
        Words lines = {0};
        bool may_retry = type_lines(&lines);
        char *fen = checked_fen(&lines, read, referee, error);
        if (fen || !may_retry)
            return fen;
        printf("That board will not do: %s.\nType it again.\n", error->text);
    }
}
