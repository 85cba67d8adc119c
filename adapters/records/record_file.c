#include "adapters/records/record_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol/base/text.h"

enum { LONGEST_LINE = 64 << 20 };

typedef struct {
    OnRecord on_record;
    void *context;
    off_t whole_size;   // up to the end of the last whole record
    bool lacks_newline; // after that record
} Reading;

// A cut-off record is the last line, and is sound up to its last character. After a power cut, the
// lost end of a file may read as zeros.
static bool looks_cut_off(const char *line, const json_error_t *problem, FILE *in) {
    enum { LONGEST_CHARACTER = 4 };
    int next = getc(in);
    ungetc(next, in);
    return next == EOF && (line[0] == '{' || line[0] == '\0') &&
           json_error_code(problem) != json_error_end_of_input_expected &&
           (size_t)problem->position + LONGEST_CHARACTER >= strlen(line);
}

// Sets `*cut_off` instead of failing, if the line may be the remains of an interrupted write.
static bool read_line(Reading *reading, const char *line, size_t length, FILE *in, bool *cut_off,
                      Error *error) {
    if (length > LONGEST_LINE)
        return fail(error, "the line is longer than 64 MiB");
    if (text_after(line, "\xFF\xFE") || text_after(line, "\xFE\xFF"))
        return fail(error, "the file is UTF-16; save it as UTF-8");
    size_t skipped = text_after(line, "\xEF\xBB\xBF") ? 3 : 0;
    skipped += strspn(line + skipped, " \t\r\n");
    if (skipped == length)
        return true;
    json_error_t problem;
    json_t *json = json_loadb(line + skipped, length - skipped, 0, &problem);
    if (!json)
        return (*cut_off = looks_cut_off(line + skipped, &problem, in)) ||
               fail(error, "not a game record: %s", problem.text);
    Record record;
    bool ok =
        record_parse(json, &record, error) && reading->on_record(reading->context, &record, error);
    json_decref(json);
    return ok;
}

// Like getline, but it gives up on an endless line.
static size_t take_line(char **line, size_t *capacity, FILE *in) {
    size_t length = 0;
    for (int byte = 0;
         byte != '\n' && length <= LONGEST_LINE && (byte = getc_unlocked(in)) != EOF;) {
        if (length + 2 > *capacity)
            *line = reallocate(*line, *capacity = 2 * *capacity + 1000, 1);
        (*line)[length++] = (char)byte;
        (*line)[length] = '\0';
    }
    return length;
}

static bool read_path(const char *path, Reading *reading, Error *error) {
    FILE *in = text_equal(path, "-") ? stdin : fopen(path, "r");
    if (!in)
        return fail(error, "%s: %s", path, strerror(errno));
    char *line = NULL;
    size_t capacity = 0;
    bool ok = true, cut_off = false;
    size_t length;
    for (long number = 1; ok && (length = take_line(&line, &capacity, in)) > 0; number++) {
        ok = read_line(reading, line, length, in, &cut_off, error) ||
             fail(error, "%s:%ld: %s", path, number, error->text);
        if (cut_off) {
            fprintf(stderr, "warning: %s:%ld: the last record is cut off, and left out\n", path,
                    number);
        } else {
            reading->whole_size += length;
            reading->lacks_newline = line[length - 1] != '\n';
        }
    }
    ok = ok && (!ferror(in) || fail(error, "%s: %s", path, strerror(errno)));
    free(line);
    if (in != stdin)
        fclose(in);
    return ok;
}

bool records_read(const char *path, OnRecord on_record, void *context, Error *error) {
    return read_path(path, &(Reading){on_record, context}, error);
}

bool is_stream(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode));
}

bool record_file_check(const RecordFile *file, Error *error) {
    if (!file->path)
        return !file->resume || fail(error, "resume needs the record file: give -out FILE");
    if (text_equal(file->path, "-"))
        return fail(error, "out needs a file name, not '-'");
    return file->resume || access(file->path, F_OK) != 0 || is_stream(file->path) ||
           fail(error, "%s exists: add -resume to go on with it, or name another file", file->path);
}

static bool write_all(int fd, const char *text) {
    for (size_t left = strlen(text); left > 0;) {
        ssize_t written = write(fd, text, left);
        if (written < 0 && errno != EINTR)
            return false;
        text += max64(written, 0);
        left -= (size_t)max64(written, 0);
    }
    return true;
}

bool record_file_open(RecordFile *file, OnRecord on_record, void *context, Error *error) {
    if (!file->path)
        return true;
    bool stream = is_stream(file->path);
    int flags = O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | (file->resume || stream ? 0 : O_EXCL);
    file->fd = open(file->path, flags, 0666);
    file->is_open = file->fd >= 0;
    if (!file->is_open)
        return fail(error, "%s: %s", file->path, strerror(errno));
    if (stream)
        return true;
    if (flock(file->fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return fail(error, "%s is being written by another match", file->path);
    Reading reading = {on_record, context};
    if (!read_path(file->path, &reading, error))
        return false;
    return (ftruncate(file->fd, reading.whole_size) == 0 &&
            write_all(file->fd, reading.lacks_newline ? "\n" : "")) ||
           fail(error, "%s: %s", file->path, strerror(errno));
}

bool record_file_append(RecordFile *file, const json_t *record, Error *error) {
    if (!file->is_open)
        return true;
    char *json = must_exist(json_dumps(record, JSON_COMPACT | JSON_REAL_PRECISION(9)));
    char *line = text_format("%s\n", json);
    off_t before = lseek(file->fd, 0, SEEK_END);
    bool ok = write_all(file->fd, line) || fail(error, "%s: %s", file->path, strerror(errno));
    if (!ok) {
        fprintf(stderr, "This game could not be saved: %s", line);
        if (before >= 0 && ftruncate(file->fd, before) != 0)
            error_set(error, "%s; its last line may be cut off", error->text);
    }
    free(json);
    free(line);
    return ok;
}

void record_file_close(RecordFile *file) {
    if (file->is_open)
        close(file->fd);
    file->is_open = false;
}
