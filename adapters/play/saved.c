#include "adapters/play/saved.h"

#include <stdlib.h>
#include <time.h>

#include "adapters/io/file.h"
#include "adapters/records/record_reader.h"

// As in a match's file, a last record that was cut off is left out.
static json_t *find_game(TextFile *file, int64_t number, int64_t *count, Error *error) {
    json_t *game = NULL, *next;
    RecordStatus status = RECORD_END;
    int line;
    while ((number == 0 || *count < number) &&
           (status = record_next(file, &next, &line, error)) == RECORD_READ) {
        json_decref(game);
        game = next;
        ++*count;
    }
    if (status == RECORD_BAD)
        error_set(error, "line %d: not a saved game: %s", line, error->text);
    else if (*count == 0)
        error_set(error, "there is no whole game in it");
    else if (*count < number)
        error_set(error, "it holds only %lld games", (long long)*count);
    else
        return game;
    json_decref(game);
    return NULL;
}

bool saved_read(const char *path, int64_t number, Words rule_names, Line *line, int64_t *count,
                Error *error) {
    *line = (Line){0};
    *count = 0;
    TextFile file;
    if (!textfile_open(&file, path, error))
        return false;
    json_t *json = find_game(&file, number, count, error);
    bool ok = json && line_read(line, json, rule_names, error);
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
    char *line = record_format(record);
    bool ok = file_write(path, line, replace, error);
    free(line);
    return ok;
}
