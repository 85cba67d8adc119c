// /api/records and /api/import: the files named on the command line, and those that pages send.
#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/files/path.h"
#include "adapters/core/sim/simulator.h"
#include "adapters/web/game_index.h"
#include "adapters/web/routes.h"
#include "adapters/web/secret.h"
#include "protocol/os/memory_stream.h"

enum { LOOK_MS = 250, UPLOADS_KEPT = 16 };

typedef struct {
    Secret id;
    char name[200];
    GameIndex index;
} Upload;

static Words paths;
static GameIndex *followed; // one for each path
static Timer next_look;
static Upload uploads[UPLOADS_KEPT]; // a new one takes the place of the oldest
static size_t upload_count;

static void look(void *context) {
    (void)context;
    bool more = false;
    for (size_t i = 0; i < paths.count; i++)
        more |= index_follow(&followed[i], paths.at[i]);
    timer_set(&next_look, more ? 0 : LOOK_MS);
}

bool records_open(Words given, Error *error) {
    paths = given;
    followed = allocate(paths.count + 1, sizeof *followed);
    timer_init(&next_look, loop_main(), look, NULL);
    look(NULL);
    for (size_t i = 0; i < paths.count; i++) {
        if (!path_exists(paths.at[i]))
            fprintf(stderr, "Waiting for %s, which does not exist yet\n", paths.at[i]);
        else if (path_kind(paths.at[i]) != PATH_FILE)
            return fail(error, "%s is not a plain file", paths.at[i]);
        else if (followed[i].count == 0 && followed[i].problem.text[0])
            return fail(error, "%s: %s", paths.at[i], followed[i].problem.text);
    }
    return true;
}

void records_close(void) {
    if (!followed)
        return;
    for (size_t i = 0; i < paths.count; i++)
        index_clear(&followed[i]);
    for (size_t i = 0; i < UPLOADS_KEPT; i++)
        index_clear(&uploads[i].index);
    free(followed);
    timer_free(&next_look);
}

// A file's folder is nobody else's business.
static const char *name_of(size_t file) {
    return path_name(paths.at[file]);
}

json_t *records_names(void) {
    json_t *names = json_array();
    for (size_t i = 0; i < paths.count; i++)
        json_array_append_new(names, json_text(name_of(i)));
    return names;
}

static void reply_from(const Request *request, GameIndex *index, const char *name) {
    int64_t number = query_number(request, "game", -1);
    json_t *record = index_record(index, number);
    if (record && text_equal(query_text(request, "part"), "notes")) {
        json_decref(record);
        reply_json(request->http, json_pack("{so*}", "notes", index_notes(index, number)));
    } else if (record)
        reply_json(request->http, record);
    else if (*query_text(request, "game"))
        refuse(request->http, HTTP_NOTFOUND, "there is no such record");
    else
        reply_listing(request, index, name);
}

static void reply_with_file(Http *http, const char *path) {
    FILE *in = fopen(path, "rb");
    char *bytes = allocate(LARGEST_UPLOAD + 1, 1);
    size_t size = in ? fread(bytes, 1, LARGEST_UPLOAD + 1, in) : 0;
    if (!in || ferror(in) || size > LARGEST_UPLOAD)
        refuse(http, HTTP_BADREQUEST, "the file cannot be read, or is too large to send");
    else
        reply_bytes(http, HTTP_OK, "application/octet-stream", bytes, size);
    free(bytes);
    if (in)
        fclose(in);
}

void serve_records(const Site *site, const Request *request) {
    (void)site;
    const char *file = query_text(request, "file");
    for (Upload *upload = uploads; upload < uploads + UPLOADS_KEPT; upload++)
        if (*upload->id && secret_matches(upload->id, file)) {
            reply_from(request, &upload->index, upload->name);
            return;
        }
    size_t number = *file ? (size_t)query_number(request, "file", INT32_MAX) : 0;
    if (number < paths.count && text_equal(query_text(request, "part"), "bytes"))
        reply_with_file(request->http, paths.at[number]);
    else if (number < paths.count)
        reply_from(request, &followed[number], name_of(number));
    else
        refuse(request->http, HTTP_NOTFOUND, "that file is not open on the server");
}

static char *join_without_comments(Words lines) {
    for (size_t i = 0; i < lines.count; i++) {
        char *line = lines.at[i], *comment = strncmp(line, "# ", 2) ? strstr(line, " # ") : line;
        if (comment)
            *comment = '\0';
        line[strcspn(line, ";")] = '\0';
    }
    return words_join(lines);
}

// People type a board with blanks around its commas and slashes, but those would end a fen.
static char *close_up_board(char *text) {
    if (!strchr(text, '/') || !strchr(text, ' '))
        return text;
    char *to = text;
    for (const char *from = text; *from; from++) {
        char next = from[strspn(from, " ")];
        bool is_beside_mark = (to > text && strchr(",/", to[-1])) || (next && strchr(",/", next));
        if (*from != ' ' || !is_beside_mark)
            *to++ = *from;
    }
    *to = '\0';
    Words words = words_split(text);
    // Its first word may still lack a slash, and would then pass for a move.
    bool is_named = words_index(words, "fen") >= 0 || words_index(words, "position") >= 0;
    char *joined = words_join(words),
         *position = text_format("%s%s", is_named ? "" : "fen ", joined);
    free(joined);
    free(words.at);
    free(text);
    return position;
}

// What a person pastes is one position, however many lines it takes: a board as a course draws it,
// or a long list of moves. Records, SGF and links stay as they are. The caller frees the result.
static char *as_one_position(const char *text, const char *game, Error *error) {
    const Scenario *scenario = scenario_of(game);
    Words lines = instance_lines(text);
    char *position;
    if (strchr(text, '{') || strstr(text, "://") || game_format_starting(text))
        position = text_copy(text);
    else if (scenario && lines.count > 0 && scenario->is_board(lines))
        position = scenario->read(lines, error);
    else
        position = close_up_board(join_without_comments(lines));
    words_clear(&lines);
    return position;
}

// Returns whether it is a position, and not a whole game.
static bool import_pasted(GameIndex *index, TextFile *body, const char *game) {
    char *text = textfile_rest(body);
    char *position = text ? as_one_position(text, game, &index->problem) : NULL;
    bool is_position = false;
    if (position && *position) {
        TextFile file = textfile_of(memory_reader(position, strlen(position)));
        is_position = index_import(index, &file, game);
        textfile_close(&file);
    } else if (!text) {
        error_set(&index->problem, "%s", body->problem);
    }
    free(position);
    free(text);
    return is_position;
}

// Several games are kept, for the page to list.
static void keep_upload(const Request *request, GameIndex *index, json_t *answer) {
    Upload *upload = &uploads[upload_count++ % UPLOADS_KEPT];
    index_clear(&upload->index);
    upload->index = *index;
    *index = (GameIndex){0};
    secret_make(upload->id);
    snprintf(upload->name, sizeof upload->name, "%s", query_text(request, "name"));
    json_object_set_new(answer, "file", json_string(upload->id));
}

void serve_import(const Site *site, const Request *request) {
    (void)site;
    char *game = text_printable(query_text(request, "game"));
    GameIndex index = {0};
    TextFile body = textfile_of(request_open_body(request));
    bool is_position =
        body.in && (*game ? import_pasted(&index, &body, game) : index_import(&index, &body, NULL));
    textfile_close(&body);
    free(game);
    json_t *first = index_record(&index, 0);
    if (first) {
        char *line = record_format(first);
        json_t *answer =
            json_pack("{ss sb so so*}", "record", line, "position", is_position, "problem",
                      json_text(index.problem.text), "notes", index_notes(&index, 0));
        if (index.count > 1)
            keep_upload(request, &index, answer);
        reply_json(request->http, answer);
        free(line);
    } else {
        refuse(request->http, HTTP_BADREQUEST, "%s",
               index.problem.text[0] ? index.problem.text : "there is no game or position in it");
    }
    json_decref(first);
    index_clear(&index);
}
