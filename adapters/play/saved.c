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

bool saved_write(const char *path, const Line *line, const Game *game, bool replace, Error *error) {
    char match[64]; // unique, since a report counts games with one identity once
    snprintf(match, sizeof match, "play-%llx-%.0f", (long long)time(NULL), 1000 * now_ms());
    const char *p1 = game->seats[0]->player->name, *p2 = game->seats[1]->player->name;
    json_t *record = record_new(match, 0, line->game, p1, text_equal(p1, p2) ? "friend" : p2);
    json_object_set_new(record, "rules", json_pairs(&line->rules));
    record_set_outcome(record, line->start, line->moves, game->over ? game->result : RESULT_NONE,
                       game->reason, game->detail.text);
    char *text = record_format(record);
    bool ok = file_write(path, text, replace, error);
    free(text);
    json_decref(record);
    return ok;
}
