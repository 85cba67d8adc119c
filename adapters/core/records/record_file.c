#include "adapters/core/records/record_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "adapters/core/io/files/output_file.h"
#include "protocol/os/lock_file.h"

bool record_file_check(const RecordFile *file, Error *error) {
    if (!file->path)
        return !file->resume || fail(error, "resume needs the record file: give -out FILE");
    if (text_equal(file->path, "-"))
        return fail(error, "out needs a file name, not '-'");
    if (!output_reserve(file->path, &(Purpose){"the record file"}, error))
        return false;
    return file->resume || access(file->path, F_OK) != 0 || is_stream(file->path) ||
           fail(error, "%s exists: add -resume to go on with it, or name another file", file->path);
}

static bool write_text(const RecordFile *file, const char *text, Error *error) {
    size_t size = strlen(text), done = 0;
    char *bytes = must_exist(textfile_convert(text, &size, "UTF-8", file->charset));
    for (ssize_t count; done < size; done += (size_t)max64(count, 0))
        if ((count = write(file->fd, bytes + done, size - done)) < 0 && errno != EINTR)
            break;
    bool ok = done == size || fail_on_file(error, file->path);
    free(bytes);
    return ok;
}

static bool read_old_records(RecordFile *file, OnRecord on_record, void *context, Error *error) {
    TextFile old;
    bool ok = textfile_open(&old, file->path, error) &&
              records_read_from(&old, file->path, on_record, context, &file->old_end, error);
    file->charset = file->old_end > 0 ? old.charset : file->charset;
    file->has_tail = true;
    textfile_close(&old);
    return ok;
}

// Drops whatever follows the last whole record, so that the next one starts on a line of its own.
static bool cut_tail(RecordFile *file, Error *error) {
    file->has_tail = false;
    return (ftruncate(file->fd, file->old_end) == 0 || fail_on_file(error, file->path)) &&
           write_text(file, file->old_end > 0 ? "\n" : "", error);
}

bool record_file_open(RecordFile *file, OnRecord on_record, void *context, Error *error) {
    if (!file->path)
        return true;
    bool stream = is_stream(file->path);
    int flags = O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | (file->resume || stream ? 0 : O_EXCL);
    file->charset = "UTF-8";
    file->fd = open(file->path, flags, 0666);
    file->is_open = file->fd >= 0;
    if (!file->is_open)
        return fail_on_file(error, file->path);
    if (!stream && !lock_whole_file(file->fd))
        return fail(error, "%s is being written by another match", file->path);
    return stream || read_old_records(file, on_record, context, error);
}

bool record_file_append(RecordFile *file, const json_t *record, Error *error) {
    if (!file->is_open)
        return true;
    char *line = record_format(record);
    bool ok = !file->has_tail || cut_tail(file, error);
    off_t before = lseek(file->fd, 0, SEEK_END);
    ok = ok && write_text(file, line, error);
    if (!ok) {
        fprintf(stderr, "This game could not be saved: %s", line);
        if (before >= 0 && ftruncate(file->fd, before) != 0)
            error_set(error, "%s; its last line may be cut off", error->text);
    }
    free(line);
    return ok;
}

void record_file_close(RecordFile *file) {
    if (file->is_open)
        close(file->fd);
    file->is_open = false;
}
