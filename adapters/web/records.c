// /api/records: record files, with their standings and games, followed as they grow.
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "adapters/arena/standings.h"
#include "adapters/io/loop.h"
#include "adapters/records/record_reader.h"
#include "adapters/web/routes.h"

enum { LOOK_MS = 250, READING_MS = 10, GAMES_LISTED = 50 };

// Only where each game starts is kept, so a file may be far larger than memory.
typedef struct {
    const char *path;
    TextFile text;
    ino_t inode;
    TextPlace read_up_to, *starts;
    int64_t count;
    Standings standings;
    KeyMap seen;
    Error problem; // the first
} FollowedFile;

static FollowedFile *files;
static size_t file_count;
static Timer next_look;

static void forget(FollowedFile *file) {
    textfile_close(&file->text);
    free(file->starts);
    standings_free(&file->standings);
    keymap_clear(&file->seen);
    *file = (FollowedFile){file->path, .read_up_to.line = 1};
}

static bool add_game(FollowedFile *file, const json_t *json, Error *error) {
    Record record;
    if (!record_parse(json, &record, error))
        return false;
    // A game may be saved many times before it ends, but counts once.
    if (record.result != RESULT_NONE && !keymap_add(&file->seen, record_identity(&record), 0))
        return true;
    file->standings.ranking = record.ranking;
    ARRAY_PUSH(file->starts, file->count) = file->read_up_to;
    return standings_add(&file->standings, &record, error);
}

// Returns false at the end, or at a last record that is still being written.
static bool read_next(FollowedFile *file) {
    json_t *json = NULL;
    int line;
    Error error;
    RecordStatus status = record_next(&file->text, &json, &line, &error);
    if (status == RECORD_END || status == RECORD_CUT_OFF)
        return false;
    if (!(json && add_game(file, json, &error)) && !file->problem.text[0])
        error_set(&file->problem, "line %d: %s%s", line,
                  json ? "" : "not a game record: ", error.text);
    json_decref(json);
    file->read_up_to = textfile_tell(&file->text);
    return true;
}

// Reads for a moment only, so that games go on. Returns true if there is more.
static bool catch_up(FollowedFile *file) {
    struct stat status;
    if (stat(file->path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    if (!file->text.in || status.st_ino != file->inode ||
        status.st_size < file->read_up_to.offset) {
        forget(file);
        file->inode = status.st_ino;
        if (!textfile_open(&file->text, file->path, &file->problem))
            return false;
    }
    textfile_seek(&file->text, file->read_up_to);
    for (double until = now_ms() + READING_MS; now_ms() < until;)
        if (!read_next(file))
            return false;
    return true;
}

static void look(void *context) {
    (void)context;
    bool more = false;
    for (size_t i = 0; i < file_count; i++)
        more |= catch_up(&files[i]);
    timer_set(&next_look, more ? 0 : LOOK_MS);
}

bool records_open(Words paths, Error *error) {
    timer_init(&next_look, loop_main(), look, NULL);
    timer_set(&next_look, 0);
    for (size_t i = 0; i < paths.count; i++) {
        FollowedFile *file = &ARRAY_PUSH(files, file_count);
        *file = (FollowedFile){paths.at[i]};
        catch_up(file);
        struct stat status;
        if (stat(file->path, &status) != 0)
            fprintf(stderr, "Waiting for %s, which does not exist yet\n", file->path);
        else if (!S_ISREG(status.st_mode))
            return fail(error, "%s is not a plain file", file->path);
        else if (file->count == 0 && file->problem.text[0])
            return fail(error, "%s: %s", file->path, file->problem.text);
    }
    return true;
}

void records_close(void) {
    for (size_t i = 0; i < file_count; i++)
        forget(&files[i]);
    free(files);
    if (next_look.event)
        timer_free(&next_look);
}

// Without their folders, which are nobody else's business.
json_t *records_names(void) {
    json_t *names = json_array();
    for (size_t i = 0; i < file_count; i++) {
        const char *slash = strrchr(files[i].path, '/');
        json_array_append_new(names, json_text(slash ? slash + 1 : files[i].path));
    }
    return names;
}

// NULL if there is none.
static json_t *record_at(FollowedFile *file, int64_t number) {
    json_t *json = NULL;
    if (number < file->count) {
        textfile_seek(&file->text, file->starts[number]);
        record_next(&file->text, &json, &(int){0}, &(Error){0});
    }
    return json;
}

static json_t *list_games(FollowedFile *file, int64_t before) {
    static const char *const KEYS[] = {"p1", "p2", "result", "reason"};
    json_t *games = json_array();
    for (int64_t number = before - 1; number >= max64(before - GAMES_LISTED, 0); number--) {
        json_t *record = record_at(file, number), *game = json_pack("{sI}", "number", number);
        for (size_t i = 0; i < COUNT(KEYS); i++)
            json_object_set(game, KEYS[i], json_object_get(record, KEYS[i]));
        json_array_append_new(games, game);
        json_decref(record);
    }
    return games;
}

static json_t *list_standings(const Standings *standings) {
    json_t *list = json_array();
    Row *rows = standings->games > 0 ? standings_rows(standings) : NULL;
    for (const Row *row = rows; row && row < rows + standings->names.count; row++)
        json_array_append_new(
            list, json_pack("{si so sf sI sI sI}", "rank", row->rank, "name", json_text(row->name),
                            "points", tally_points(&row->total), "wins", row->total.wins, "losses",
                            row->total.losses, "draws", row->total.draws));
    free(rows);
    return list;
}

void serve_records(const Site *site, const Request *request) {
    (void)site;
    Http *http = request->http;
    int64_t index = query_number(request, "file", 0), number = query_number(request, "game", -1);
    FollowedFile *file = index < (int64_t)file_count ? &files[index] : NULL;
    json_t *answer = NULL;
    if (file && number >= 0) {
        answer = record_at(file, number);
    } else if (file) {
        int64_t before = min64(query_number(request, "before", file->count), file->count);
        answer = json_pack("{sI so so so}", "count", file->count, "standings",
                           list_standings(&file->standings), "games", list_games(file, before),
                           "problem", json_text(file->problem.text));
    }
    if (answer)
        reply_json(http, answer);
    else
        refuse(http, HTTP_NOTFOUND, "there is no such record");
}
