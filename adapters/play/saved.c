#include "adapters/play/saved.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "config/textfile.h"
#include "protocol/base/text.h"

// As in a match's file, a last record that was cut off is left out.
static json_t *find_game(const char *text, int64_t number, int64_t *count, Error *error) {
    json_t *game = NULL;
    error_set(error, "there is no game in it");
    while (*(text += strspn(text, " \t\r\n")) && (number == 0 || *count < number)) {
        json_error_t problem;
        json_t *next = json_loads(text, JSON_DISABLE_EOF_CHECK, &problem);
        if (!next && game && !strchr(text, '\n'))
            break;
        json_decref(game);
        game = next;
        if (!game) {
            error_set(error, "not a saved game: %s", problem.text);
            return NULL;
        }
        text += problem.position;
        ++*count;
    }
    if (*count >= number)
        return game;
    json_decref(game);
    error_set(error, "it holds only %lld games", (long long)*count);
    return NULL;
}

bool saved_read(const char *path, int64_t number, Line *line, int64_t *count, Error *error) {
    *line = (Line){0};
    *count = 0;
    TextFile file;
    const char *problem = textfile_open(&file, path);
    if (problem)
        return fail(error, "%s: %s", path, problem);
    json_t *json = find_game(file.rest, number, count, error);
    bool ok = json && line_from_json(line, json, error);
    json_decref(json);
    textfile_close(&file);
    return ok || fail(error, "%s: %s", path, error->text);
}

json_t *saved_record(const Line *line, const char *p1, const char *p2) {
    // A report counts games with one identity once.
    char *match = text_format("play-%llx-%.0f", (long long)time(NULL), 1000 * now_ms());
    json_t *record = record_new(match, 0, line->game, p1, p2);
    json_object_set_new(record, "rules", json_pairs(&line->rules));
    free(match);
    return record;
}

bool saved_write(const char *path, const json_t *record, bool replace, Error *error) {
    if (!replace && access(path, F_OK) == 0)
        return fail(error, "%s exists: name another file", path);
    char *draft = text_format("%s.%ld.tmp", path, (long)getpid());
    FILE *out = fopen(draft, "wx");
    bool ok = out && json_dumpf(record, out, JSON_COMPACT) == 0 && fputc('\n', out) != EOF;
    ok = out && fclose(out) == 0 && ok && rename(draft, path) == 0;
    if (!ok)
        error_set(error, "%s: %s", path, strerror(errno));
    if (!ok && out)
        unlink(draft);
    free(draft);
    return ok;
}
