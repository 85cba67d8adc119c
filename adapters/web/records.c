// /api/records: record files, with their standings and games.
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "adapters/arena/standings.h"
#include "adapters/io/keymap.h"
#include "adapters/io/loop.h"
#include "adapters/web/routes.h"
#include "protocol/base/text.h"

enum { LOOK_MS = 250, READING_MS = 10, GAMES_LISTED = 50, LONGEST_RECORD = 4 << 20 };

// Only where each game starts is kept, so a file may be far larger than memory.
typedef struct {
    const char *path;
    FILE *in;
    ino_t inode;
    off_t read_up_to, *starts;
    int64_t count, lines;
    Standings standings;
    KeyMap seen;
    Error problem;
} FollowedFile;

static struct {
    FollowedFile *files;
    size_t count;
    char *line;
    Timer look;
} followed;

static void forget(FollowedFile *file) {
    if (file->in)
        fclose(file->in);
    free(file->starts);
    standings_free(&file->standings);
    keymap_clear(&file->seen);
    *file = (FollowedFile){.path = file->path};
}

// Returns the line's length, or 0 at the end.
static size_t read_line(FollowedFile *file, off_t start) {
    if (fseeko(file->in, start, SEEK_SET) != 0 || !fgets(followed.line, LONGEST_RECORD, file->in))
        return 0;
    return (size_t)(ftello(file->in) - start);
}

static json_t *parse_line(void) {
    const char *after_mark = text_after(followed.line, "\xEF\xBB\xBF");
    return json_loads(after_mark ? after_mark : followed.line, 0, NULL);
}

// A saved game that is not finished can be replayed, but has no place in the standings.
static bool add_game(FollowedFile *file, const json_t *json, Error *error) {
    const char *result = json_string_value(json_object_get(json, "result"));
    Record record;
    if (!result || !text_equal(result, RESULT_NAMES[RESULT_NONE])) {
        if (!record_parse(json, &record, error))
            return false;
        if (!keymap_add(&file->seen, record_identity(&record), 0))
            return true;
        file->standings.ranking = record.ranking;
        if (!standings_add(&file->standings, &record, error))
            return false;
    }
    if ((file->count & (file->count - 1)) == 0)
        file->starts = reallocate(file->starts, 2 * (size_t)file->count + 1, sizeof(off_t));
    file->starts[file->count++] = file->read_up_to;
    return true;
}

// Returns false at the end, or at a last line that is still being written.
static bool read_next(FollowedFile *file) {
    size_t length = read_line(file, file->read_up_to);
    json_t *json = length > 0 ? parse_line() : NULL;
    bool whole = length > 0 && (followed.line[length - 1] == '\n' || length == LONGEST_RECORD - 1);
    // No match writes a bare CR, or starts a line otherwise, so there is no use in waiting.
    bool hopeless = (followed.line[0] && followed.line[0] != '{') || strstr(followed.line, "\r{");
    if (length == 0 || (!json && !whole && !hopeless))
        return false;
    Error error = {"not a game record"};
    bool blank = strspn(followed.line, " \t\r\n") == length;
    if (text_after(followed.line, "\xFF\xFE") || text_after(followed.line, "\xFE\xFF"))
        error_set(&error, "the file is UTF-16; save it as UTF-8");
    else if (strstr(followed.line, "\r{"))
        error_set(&error, "its lines end in CR; save it with LF or CRLF");
    if (!blank && !(json && add_game(file, json, &error)) && !file->problem.text[0])
        error_set(&file->problem, "line %lld: %s", (long long)file->lines + 1, error.text);
    json_decref(json);
    file->lines += whole;
    file->read_up_to += (off_t)length;
    return true;
}

// Reads for a moment only, so that games go on. Returns true if there is more.
static bool catch_up(FollowedFile *file) {
    struct stat status;
    if (stat(file->path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    if (!file->in || status.st_ino != file->inode || status.st_size < file->read_up_to) {
        forget(file);
        file->inode = status.st_ino;
        if (!(file->in = fopen(file->path, "r"))) {
            error_set(&file->problem, "%s", strerror(errno));
            return false;
        }
    }
    fflush(file->in); // a resumed match rewrites a cut-off line, so what was buffered is stale
    for (double until = now_ms() + READING_MS; now_ms() < until;)
        if (!read_next(file))
            return false;
    return true;
}

static void look(void *context) {
    (void)context;
    bool more = false;
    for (size_t i = 0; i < followed.count; i++)
        more |= catch_up(&followed.files[i]);
    timer_set(&followed.look, more ? 0 : LOOK_MS);
}

bool records_open(Words paths, Error *error) {
    followed.files = allocate(paths.count + 1, sizeof(FollowedFile));
    followed.count = paths.count;
    followed.line = allocate(LONGEST_RECORD, 1);
    timer_init(&followed.look, loop_main(), look, NULL);
    for (size_t i = 0; i < paths.count; i++)
        followed.files[i].path = paths.at[i];
    look(NULL);
    for (const FollowedFile *file = followed.files; file < followed.files + followed.count;
         file++) {
        struct stat status;
        if (stat(file->path, &status) != 0)
            fprintf(stderr, "Waiting for %s: %s\n", file->path, strerror(errno));
        else if (!S_ISREG(status.st_mode))
            return fail(error, "%s is not a plain file", file->path);
        else if (file->count == 0 && file->problem.text[0])
            return fail(error, "%s: %s", file->path, file->problem.text);
    }
    return true;
}

void records_close(void) {
    for (size_t i = 0; i < followed.count; i++)
        forget(&followed.files[i]);
    free(followed.files);
    free(followed.line);
    timer_free(&followed.look);
}

// Without their folders, which are nobody else's business.
json_t *records_names(void) {
    json_t *names = json_array();
    for (size_t i = 0; i < followed.count; i++) {
        const char *path = followed.files[i].path, *slash = strrchr(path, '/');
        json_array_append_new(names, json_text(slash ? slash + 1 : path));
    }
    return names;
}

static json_t *record_at(FollowedFile *file, int64_t number) {
    bool found = number < file->count && read_line(file, file->starts[number]) > 0;
    return found ? parse_line() : NULL;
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
    int64_t index = query_number(http, "file", 0), number = query_number(http, "game", -1);
    FollowedFile *file = index < (int64_t)followed.count ? &followed.files[index] : NULL;
    json_t *answer = NULL;
    if (file && number >= 0) {
        answer = record_at(file, number);
    } else if (file) {
        int64_t before = min64(query_number(http, "before", file->count), file->count);
        answer = json_pack("{sI so so so}", "count", file->count, "standings",
                           list_standings(&file->standings), "games", list_games(file, before),
                           "problem", json_text(file->problem.text));
    }
    if (answer)
        reply_json(http, answer);
    else
        refuse(http, HTTP_NOTFOUND, "there is no such record");
}
