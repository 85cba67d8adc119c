#include "adapters/commands/play/saved.h"

#include <stdlib.h>
#include <time.h>

#include "adapters/core/records/game_format.h"
#include "protocol/os/file.h"

typedef struct {
    int64_t wanted, count;
    SavedGame *saved;
    json_t *record; // of the last game found; NULL after a problem
    Error problem;
} Search;

// As in a match's file, a last record that was cut off is left out.
static bool keep_game(void *context, const FoundGame *found, Error *error) {
    (void)error;
    Search *search = context;
    if (found->is_cut_off || (search->wanted > 0 && search->count == search->wanted))
        return true;
    search->count++;
    json_decref(search->record);
    search->record = json_incref(found->record);
    search->saved->is_one_line = found->text;
    search->saved->is_record = !found->text && !found->format;
    if (found->problem)
        error_set(&search->problem, "line %d: not a saved game: %s", found->line, found->problem);
    return true;
}

static bool take_game(const Search *search, Words rule_names, Error *error) {
    SavedGame *saved = search->saved;
    if (search->count == 0)
        return fail(error, "there is no whole game in it");
    if (search->count < search->wanted)
        return fail(error, "it holds only %lld games", (long long)search->count);
    if (!search->record)
        return fail(error, "%s", search->problem.text);
    saved->fills_the_file = saved->is_record && search->wanted == 0 && search->count == 1;
    return line_read(&saved->line, search->record, rule_names, error);
}

bool saved_read(const char *path, int64_t number, const char *game, Words rule_names,
                SavedGame *saved, Error *error) {
    *saved = (SavedGame){0};
    TextFile file;
    if (!textfile_open(&file, path, error))
        return false;
    Search search = {number, .saved = saved};
    bool ok =
        games_read(&file, game, keep_game, &search, error) && take_game(&search, rule_names, error);
    json_decref(search.record);
    textfile_close(&file);
    return ok || fail(error, "%s: %s", path, error->text);
}

bool saved_write(const char *path, const GameLine *line, const GameLoop *game, bool replace,
                 Error *error) {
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
