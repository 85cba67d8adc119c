#include "adapters/web/game_index.h"

#include <stdlib.h>

#include "adapters/core/records/record_list.h"
#include "adapters/core/records/record_reader.h"

enum { READING_MS = 10 };

typedef struct {
    GameIndex *index;
    FILE *copy;
    bool starts_with_position;
} Import;

static void drop_tables(GameIndex *index) {
    for (size_t i = 0; i < index->table_count; i++) {
        free(index->tables[i].title);
        standings_free(&index->tables[i].standings);
    }
    free(index->tables);
    index->tables = NULL;
    index->table_count = 0;
}

static Standings *standings_for(GameIndex *index, const Record *record) {
    uint64_t key = standings_key(record);
    size_t i = 0;
    while (i < index->table_count && index->tables[i].key != key)
        i++;
    if (i == index->table_count)
        ARRAY_PUSH(index->tables, index->table_count) =
            (IndexedTable){key, standings_title(record), .standings.ranking = record->ranking};
    return &index->tables[i].standings;
}

void index_clear(GameIndex *index) {
    textfile_close(&index->records);
    free(index->games);
    drop_tables(index);
    keymap_clear(&index->seen);
    keymap_clear(&index->revisions);
    *index = (GameIndex){.read_up_to.line = 1, .edition = index->edition + 1};
}

static void note_problem(GameIndex *index, int line, const char *problem) {
    if (problem && !index->problem.text[0])
        error_set(&index->problem, "line %d: %s", line, problem);
}

static json_t *record_at(GameIndex *index, TextPlace place) {
    json_t *json = NULL;
    textfile_seek(&index->records, place);
    record_next(&index->records, &json, &(int){0}, &(Error){0});
    return json;
}

static void add_game(GameIndex *index, const json_t *json, TextPlace place, int line) {
    Record record;
    Error error;
    if (!record_parse(json, &record, &error)) {
        note_problem(index, line, error.text);
        return;
    }
    index->has_replaced_games |= revisions_note(&index->revisions, &record);
    if (revisions_replace(&index->revisions, &record))
        return;
    // A game may be saved many times before it ends, but counts once.
    bool finished = record.result != RESULT_NONE;
    if (finished && !keymap_add(&index->seen, record_identity(&record), 0))
        return;
    ARRAY_PUSH(index->games, index->count) =
        (IndexedGame){place,
                      record_identity(&record),
                      {hash_text(0, record.names[0]), hash_text(0, record.names[1])},
                      {finished ? record_half_points(&record, 0) : -1,
                       finished ? record_half_points(&record, 1) : -1},
                      record.reason};
    if (finished && !standings_add(standings_for(index, &record), &record, &error))
        note_problem(index, line, error.text);
}

// Adds every game anew, which leaves out those that a later revision has replaced.
static void drop_replaced_games(GameIndex *index) {
    if (!index->has_replaced_games)
        return;
    IndexedGame *games = index->games;
    int64_t count = index->count;
    drop_tables(index);
    keymap_clear(&index->seen);
    index->games = NULL;
    index->count = 0;
    for (int64_t i = 0; i < count; i++) {
        json_t *json = record_at(index, games[i].place);
        add_game(index, json, games[i].place, games[i].place.line);
        json_decref(json);
    }
    free(games);
    index->has_replaced_games = false;
    index->edition++;
}

// Fills in what SGF, a link or a list of moves does not say.
static json_t *whole_record(const json_t *found, int64_t number) {
    char *text = record_format(found), match[32];
    snprintf(match, sizeof match, "import-%016llx", (unsigned long long)hash_text(0, text));
    json_t *record = json_deep_copy(found), *usual = record_new(match, number, "", "p1", "p2");
    json_object_set_new(usual, "result", json_string(RESULT_NAMES[RESULT_NONE]));
    json_object_update_missing(record, usual);
    json_decref(usual);
    free(text);
    return record;
}

static bool copy_record(Import *import, const json_t *found, int line_number) {
    GameIndex *index = import->index;
    if (!json_is_array(json_object_get(found, "moves"))) {
        note_problem(index, line_number, "not a game record: it has no moves");
        return true;
    }
    json_t *record = whole_record(found, index->count);
    char *line = record_format(record);
    add_game(index, record, (TextPlace){ftello(import->copy), line_number}, line_number);
    bool ok = fputs(line, import->copy) != EOF;
    free(line);
    json_decref(record);
    return ok;
}

static bool copy_game(void *context, const FoundGame *found, Error *error) {
    Import *import = context;
    // Records below a stray first line come as lines that no format knows.
    json_t *record = found->record ? json_incref(found->record)
                                   : json_loads(found->text ? found->text : "", 0, NULL);
    note_problem(import->index, found->line, record ? found->warning : found->problem);
    import->starts_with_position |= import->index->count == 0 && found->record && found->text;
    bool ok = !record || copy_record(import, record, found->line);
    if (ok && found->notes)
        ok = json_dumpf(found->notes, import->copy, JSON_COMPACT) == 0 &&
             fputc('\n', import->copy) != EOF;
    json_decref(record);
    return ok || fail_on_file(error, "a temporary file");
}

bool index_import(GameIndex *index, TextFile *text, const char *game) {
    Import import = {index, tmpfile()};
    Error error;
    if (!import.copy)
        return fail_on_file(&index->problem, "a temporary file");
    if (!games_read(text, game, copy_game, &import, &error))
        index->problem = error;
    index->records = textfile_of(import.copy);
    index->is_copy = true;
    drop_replaced_games(index);
    return import.starts_with_position;
}

json_t *index_record(GameIndex *index, int64_t number) {
    return number >= 0 && number < index->count ? record_at(index, index->games[number].place)
                                                : NULL;
}

// In a copy, a game's notes follow its record.
json_t *index_notes(GameIndex *index, int64_t number) {
    json_t *record = index->is_copy ? index_record(index, number) : NULL, *next = NULL;
    if (record)
        record_next(&index->records, &next, &(int){0}, &(Error){0});
    json_decref(record);
    if (!json_object_get(next, "moves"))
        return next;
    json_decref(next);
    return NULL;
}

// Returns false at the end, or at a last record that is still being written.
static bool read_next(GameIndex *index) {
    json_t *json = NULL;
    int line;
    Error error;
    RecordStatus status = record_next(&index->records, &json, &line, &error);
    if (status == RECORD_END || status == RECORD_CUT_OFF)
        return false;
    if (json) {
        add_game(index, json, index->read_up_to, line);
    } else {
        error_set(&error, "not a game record: %s", error.text);
        note_problem(index, line, error.text);
    }
    json_decref(json);
    index->read_up_to = textfile_tell(&index->records);
    return true;
}

// A match only adds to its file. So the file is another if the last game read is no longer there.
static bool is_replaced(GameIndex *index, const FileStatus *now) {
    const FileStatus *then = &index->status;
    if (now->identity != then->identity)
        return true;
    if (index->is_copy || index->records.is_converted || index->count == 0)
        return now->size != then->size || now->modified != then->modified;
    if (now->size < index->read_up_to.offset)
        return true;
    json_t *json = index_record(index, index->count - 1);
    Record record;
    bool same = record_parse(json, &record, &(Error){0}) &&
                record_identity(&record) == index->games[index->count - 1].identity;
    json_decref(json);
    return !same;
}

// Records can be followed as they grow. Any other format is read whole.
static void open_file(GameIndex *index, const char *path) {
    TextFile file;
    if (!textfile_open(&file, path, &index->problem))
        return;
    int first = textfile_skip_blanks(&file);
    if (first == '{' || (first == EOF && !file.problem)) {
        index->records = file;
    } else {
        index_import(index, &file, NULL);
        textfile_close(&file);
    }
}

bool index_follow(GameIndex *index, const char *path) {
    FileStatus status;
    if (!file_status(path, &status))
        return false;
    if (!index->records.in || is_replaced(index, &status)) {
        index_clear(index);
        open_file(index, path);
    }
    index->status = status;
    if (!index->records.in || index->is_copy)
        return false;
    textfile_seek(&index->records, index->read_up_to);
    bool more = true;
    for (double until = now_ms() + READING_MS; more && now_ms() < until;)
        more = read_next(index);
    if (!more)
        drop_replaced_games(index);
    return more;
}
