#include "adapters/web/records.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "adapters/arena/standings.h"
#include "adapters/io/keymap.h"
#include "adapters/io/loop.h"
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
} Volume;

static struct {
    Volume *volumes;
    size_t count;
    char *line;
    Timer look;
} shelf;

static void forget(Volume *volume) {
    if (volume->in)
        fclose(volume->in);
    free(volume->starts);
    standings_free(&volume->standings);
    keymap_clear(&volume->seen);
    *volume = (Volume){.path = volume->path};
}

// Returns the line's length, or 0 at the end.
static size_t read_line(Volume *volume, off_t start) {
    if (fseeko(volume->in, start, SEEK_SET) != 0 || !fgets(shelf.line, LONGEST_RECORD, volume->in))
        return 0;
    return (size_t)(ftello(volume->in) - start);
}

static json_t *parse_line(void) {
    const char *after_mark = text_after(shelf.line, "\xEF\xBB\xBF");
    return json_loads(after_mark ? after_mark : shelf.line, 0, NULL);
}

// A saved game that is not finished can be replayed, but has no place in the standings.
static bool add_game(Volume *volume, const json_t *json, Error *error) {
    const char *result = json_string_value(json_object_get(json, "result"));
    Record record;
    if (!result || !text_equal(result, RESULT_NAMES[RESULT_NONE])) {
        if (!record_parse(json, &record, error))
            return false;
        if (!keymap_add(&volume->seen, record_identity(&record), 0))
            return true;
        volume->standings.ranking = record.ranking;
        if (!standings_add(&volume->standings, &record, error))
            return false;
    }
    if ((volume->count & (volume->count - 1)) == 0)
        volume->starts = reallocate(volume->starts, 2 * (size_t)volume->count + 1, sizeof(off_t));
    volume->starts[volume->count++] = volume->read_up_to;
    return true;
}

// Returns false at the end, or at a last line that is still being written.
static bool read_next(Volume *volume) {
    size_t length = read_line(volume, volume->read_up_to);
    json_t *json = length > 0 ? parse_line() : NULL;
    bool whole = length > 0 && (shelf.line[length - 1] == '\n' || length == LONGEST_RECORD - 1);
    // No match writes a bare CR, or starts a line otherwise, so there is no use in waiting.
    bool hopeless = (shelf.line[0] && shelf.line[0] != '{') || strstr(shelf.line, "\r{");
    if (length == 0 || (!json && !whole && !hopeless))
        return false;
    Error error = {"not a game record"};
    bool blank = strspn(shelf.line, " \t\r\n") == length;
    if (text_after(shelf.line, "\xFF\xFE") || text_after(shelf.line, "\xFE\xFF"))
        error_set(&error, "the file is UTF-16; save it as UTF-8");
    else if (strstr(shelf.line, "\r{"))
        error_set(&error, "its lines end in CR; save it with LF or CRLF");
    if (!blank && !(json && add_game(volume, json, &error)) && !volume->problem.text[0])
        error_set(&volume->problem, "line %lld: %s", (long long)volume->lines + 1, error.text);
    json_decref(json);
    volume->lines += whole;
    volume->read_up_to += (off_t)length;
    return true;
}

// Reads for a moment only, so that games go on. Returns true if there is more.
static bool catch_up(Volume *volume) {
    struct stat status;
    if (stat(volume->path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    if (!volume->in || status.st_ino != volume->inode || status.st_size < volume->read_up_to) {
        forget(volume);
        volume->inode = status.st_ino;
        if (!(volume->in = fopen(volume->path, "r"))) {
            error_set(&volume->problem, "%s", strerror(errno));
            return false;
        }
    }
    fflush(volume->in); // a resumed match rewrites a cut-off line, so what was buffered is stale
    for (double until = now_ms() + READING_MS; now_ms() < until;)
        if (!read_next(volume))
            return false;
    return true;
}

static void look(void *context) {
    (void)context;
    bool more = false;
    for (size_t i = 0; i < shelf.count; i++)
        more |= catch_up(&shelf.volumes[i]);
    timer_set(&shelf.look, more ? 0 : LOOK_MS);
}

bool shelf_open(Words paths, Error *error) {
    shelf.volumes = allocate(paths.count + 1, sizeof(Volume));
    shelf.count = paths.count;
    shelf.line = allocate(LONGEST_RECORD, 1);
    timer_init(&shelf.look, loop_main(), look, NULL);
    for (size_t i = 0; i < paths.count; i++)
        shelf.volumes[i].path = paths.at[i];
    look(NULL);
    for (const Volume *volume = shelf.volumes; volume < shelf.volumes + shelf.count; volume++) {
        struct stat status;
        if (stat(volume->path, &status) != 0)
            fprintf(stderr, "Waiting for %s: %s\n", volume->path, strerror(errno));
        else if (!S_ISREG(status.st_mode))
            return fail(error, "%s is not a plain file", volume->path);
        else if (volume->count == 0 && volume->problem.text[0])
            return fail(error, "%s: %s", volume->path, volume->problem.text);
    }
    return true;
}

void shelf_close(void) {
    for (size_t i = 0; i < shelf.count; i++)
        forget(&shelf.volumes[i]);
    free(shelf.volumes);
    free(shelf.line);
    timer_free(&shelf.look);
}

// Without their folders, which are nobody else's business.
json_t *shelf_names(void) {
    json_t *names = json_array();
    for (size_t i = 0; i < shelf.count; i++) {
        const char *path = shelf.volumes[i].path, *slash = strrchr(path, '/');
        json_array_append_new(names, json_text(slash ? slash + 1 : path));
    }
    return names;
}

static json_t *record_at(Volume *volume, int64_t number) {
    bool found = number < volume->count && read_line(volume, volume->starts[number]) > 0;
    return found ? parse_line() : NULL;
}

static json_t *list_games(Volume *volume, int64_t before) {
    static const char *const KEYS[] = {"p1", "p2", "result", "reason"};
    json_t *games = json_array();
    for (int64_t number = before - 1; number >= max64(before - GAMES_LISTED, 0); number--) {
        json_t *record = record_at(volume, number), *game = json_pack("{sI}", "number", number);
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

void shelf_request(const Request *request) {
    Http *http = request->http;
    int64_t file = query_number(http, "file", 0), number = query_number(http, "game", -1);
    Volume *volume = file < (int64_t)shelf.count ? &shelf.volumes[file] : NULL;
    json_t *answer = NULL;
    if (volume && number >= 0) {
        answer = record_at(volume, number);
    } else if (volume) {
        int64_t before = min64(query_number(http, "before", volume->count), volume->count);
        answer = json_pack("{sI so so so}", "count", volume->count, "standings",
                           list_standings(&volume->standings), "games", list_games(volume, before),
                           "problem", json_text(volume->problem.text));
    }
    if (answer)
        reply_json(http, answer);
    else
        refuse(http, HTTP_NOTFOUND, "there is no such record");
}
