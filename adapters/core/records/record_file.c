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
    for (ssize_t count; done < size; done += (size_t)max64(count, 0))
        if ((count = write(file->fd, text + done, size - done)) < 0 && errno != EINTR)
            break;
    return done == size || fail_on_file(error, file->path);
}

// Takes the place of any descriptor that the file had.
static bool open_locked(RecordFile *file, int flags, Error *error) {
    int fd = open(file->path, O_WRONLY | O_APPEND | O_CLOEXEC | flags, 0666);
    if (fd < 0)
        return fail_on_file(error, file->path);
    if (!is_stream(file->path) && !lock_whole_file(fd)) {
        close(fd);
        return fail(error, "%s is being written by another match", file->path);
    }
    if (file->is_open)
        close(file->fd);
    file->fd = fd;
    return file->is_open = true;
}

static bool read_old_records(RecordFile *file, OnRecord on_record, void *context, Error *error) {
    TextFile old;
    bool ok = textfile_open(&old, file->path, error) &&
              records_read_from(&old, file->path, on_record, context, &file->old_end, error);
    if (ok && old.is_converted) {
        file->converted = allocate((size_t)file->old_end + 1, 1);
        ok = (fseek(old.in, 0, SEEK_SET) == 0 &&
              fread(file->converted, 1, (size_t)file->old_end, old.in) == (size_t)file->old_end) ||
             fail_on_file(error, file->path);
    }
    file->has_tail = true;
    textfile_close(&old);
    return ok;
}

// Only UTF-8 is written, so a file that an editor saved as UTF-16 is first replaced by a whole
// copy.
static bool save_as_utf8(RecordFile *file, Error *error) {
    const char *records = text_skip_bom(file->converted);
    char *target = realpath(file->path, NULL); // a link would be written in place
    bool ok = target ? file_write(target, records, true, error) && open_locked(file, 0, error)
                     : fail_on_file(error, file->path);
    free(target);
    file->old_end = (off_t)strlen(records);
    return ok;
}

// Drops whatever follows the last whole record, so that the next one starts on a line of its own.
static bool cut_tail(RecordFile *file, Error *error) {
    if (file->converted && !save_as_utf8(file, error))
        return false;
    file->has_tail = false;
    return (ftruncate(file->fd, file->old_end) == 0 || fail_on_file(error, file->path)) &&
           write_text(file, file->old_end > 0 ? "\n" : "", error);
}

bool record_file_open(RecordFile *file, OnRecord on_record, void *context, Error *error) {
    if (!file->path)
        return true;
    bool stream = is_stream(file->path);
    return open_locked(file, O_CREAT | (file->resume || stream ? 0 : O_EXCL), error) &&
           (stream || read_old_records(file, on_record, context, error));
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
    free(file->converted);
    file->converted = NULL;
}
