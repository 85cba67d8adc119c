#include "adapters/core/records/record_reader.h"

enum { LONGEST_RECORD = 64 << 20, LONGEST_CHARACTER = 4 };

typedef struct {
    TextFile *file;
    size_t given;
    int last;     // the byte last given
    bool ran_out; // Jansson wanted more than there was
} Feed;

// Gives Jansson the text up to the next '}', so that it never reads past the record's end. A '{' at
// the start of a line begins the next record, so a broken one does not swallow it.
static size_t feed_jansson(void *buffer, size_t size, void *context) {
    Feed *feed = context;
    size_t count = 0;
    while (count < size && feed->given < LONGEST_RECORD) {
        int next = textfile_peek(feed->file);
        if (next == EOF || next == '\0' || (next == '{' && feed->last == '\n'))
            break;
        ((char *)buffer)[count++] = (char)(feed->last = textfile_get(feed->file));
        feed->given++;
        if (next == '}' || next == '\n')
            break;
    }
    feed->ran_out = count == 0;
    return count;
}

// Returns whether that part was blank. After a power cut, the lost end of a file may read as zeros.
static bool skip_rest_of_line(Feed *feed) {
    bool blank = true;
    while (feed->last != '\n' && feed->given++ < LONGEST_RECORD &&
           (feed->last = textfile_get(feed->file)) != EOF)
        blank &= feed->last <= ' ';
    return blank;
}

RecordStatus record_next(TextFile *file, json_t **json, int *line, Error *error) {
    int first = textfile_skip_blanks(file);
    *line = file->line;
    if (first == EOF && !file->problem)
        return RECORD_END;
    Feed feed = {file};
    json_error_t problem;
    if ((*json = json_load_callback(feed_jansson, &feed, JSON_DISABLE_EOF_CHECK, &problem)))
        return RECORD_READ;
    // An editor may have added a line end to a record that was cut off.
    bool at_line_end =
        feed.last == '\n' && (size_t)problem.position + LONGEST_CHARACTER >= feed.given;
    bool sound_so_far = (first == '{' || feed.given == 0) && (feed.ran_out || at_line_end);
    if (skip_rest_of_line(&feed) && sound_so_far && textfile_peek(file) == EOF && feof(file->in))
        return RECORD_CUT_OFF;
    const char *cause = feed.given >= LONGEST_RECORD ? "it is longer than 64 MiB" : problem.text;
    error_set(error, "%s", file->problem ? file->problem : cause);
    file->problem = NULL;
    return RECORD_BAD;
}

// Whether the text at this place starts as record_new's do, as far as it goes.
static bool starts_as_ours(TextFile *file, TextPlace place) {
    textfile_seek(file, place);
    for (const char *ours = "{\"format\":1,\"match\":"; *ours; ours++)
        if (textfile_skip_blanks(file) > 0 && textfile_get(file) != *ours)
            return false;
    return true;
}

bool records_read_from(TextFile *file, const char *path, OnRecord on_record, void *context,
                       int64_t *end, Error *error) {
    json_t *json;
    int line, last_line = 0;
    RecordStatus status;
    TextPlace tail = {0};
    while ((status = record_next(file, &json, &line, error)) == RECORD_READ) {
        Record record;
        bool own_line = line > last_line && line == file->line;
        bool ok = (!end || own_line || fail(error, "not a game record on a line of its own")) &&
                  record_parse(json, &record, error) && on_record(context, &record, error);
        last_line = file->line;
        json_decref(json);
        if (!ok)
            return fail(error, "%s:%d: %s", path, line, error->text);
        if (end) {
            tail = textfile_tell(file);
            *end = tail.offset;
        }
    }
    if (status == RECORD_CUT_OFF && end && !starts_as_ours(file, tail))
        return fail(error, "%s:%d: not a game record, nor the start of one", path, line);
    if (status == RECORD_CUT_OFF)
        fprintf(stderr, "warning: %s:%d: the last record is cut off, and left out\n", path, line);
    return status != RECORD_BAD ||
           fail(error, "%s:%d: not a game record: %s", path, line, error->text);
}

bool records_read(const char *path, OnRecord on_record, void *context, Error *error) {
    TextFile file;
    bool ok = textfile_open(&file, path, error) &&
              records_read_from(&file, path, on_record, context, NULL, error);
    textfile_close(&file);
    return ok;
}
