#include "adapters/core/records/record_file.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/files/output_file.h"
#include "protocol/os/lock_file.h"

bool record_file_check(const RecordFile *file, Error *error) {
    if (!file->path)
        return !file->resume || fail(error, "resume needs the record file: give -out FILE");
    if (text_equal(file->path, "-"))
        return fail(error, "out needs a file name, not '-'");
    if (!output_reserve(file->path, &(Purpose){"the record file"}, error))
        return false;
    return file->resume || !path_exists(file->path) || is_stream(file->path) ||
           fail(error, "%s exists: add -resume to go on with it, or name another file", file->path);
}

static bool write_text(const RecordFile *file, const char *text, Error *error) {
    return fputs(text, file->stream) >= 0 || fail_on_file(error, file->path);
}

static bool open_locked(RecordFile *file, bool must_be_new, Error *error) {
    FILE *out = file_open_to_append(file->path, must_be_new);
    if (!out)
        return fail_on_file(error, file->path);
    if (!is_stream(file->path) && !lock_whole_file(fileno(out))) {
        fclose(out);
        return fail(error, "%s is being written by another match", file->path);
    }
    file->stream = out;
    return true;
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
// copy. Windows replaces no open file.
static bool save_as_utf8(RecordFile *file, Error *error) {
    const char *records = text_skip_bom(file->converted);
    char *target = path_resolve(file->path); // a link would be written in place
    fclose(file->stream);
    file->stream = NULL;
    bool ok = target ? file_write(target, records, true, error) : fail_on_file(error, file->path);
    ok = open_locked(file, false, error) && ok;
    free(target);
    file->old_end = (int64_t)strlen(records);
    return ok;
}

// Drops whatever follows the last whole record, so that the next one starts on a line of its own.
static bool cut_tail(RecordFile *file, Error *error) {
    if (file->converted && !save_as_utf8(file, error))
        return false;
    file->has_tail = false;
    return (file_truncate(file->stream, file->old_end) || fail_on_file(error, file->path)) &&
           write_text(file, file->old_end > 0 ? "\n" : "", error);
}

bool record_file_open(RecordFile *file, OnRecord on_record, void *context, Error *error) {
    if (!file->path)
        return true;
    bool is_device = is_stream(file->path);
    return open_locked(file, !file->resume && !is_device, error) &&
           (is_device || read_old_records(file, on_record, context, error));
}

bool record_file_append(RecordFile *file, const json_t *record, Error *error) {
    if (!file->stream)
        return true;
    char *line = record_format(record);
    bool ok = !file->has_tail || cut_tail(file, error);
    int64_t before = ok && fseeko(file->stream, 0, SEEK_END) == 0 ? ftello(file->stream) : -1;
    ok = ok && write_text(file, line, error);
    if (!ok) {
        fprintf(stderr, "This game could not be saved: %s", line);
        if (before >= 0 && !file_truncate(file->stream, before))
            error_set(error, "%s; its last line may be cut off", error->text);
    }
    free(line);
    return ok;
}

void record_file_close(RecordFile *file) {
    if (file->stream)
        fclose(file->stream);
    file->stream = NULL;
    free(file->converted);
    file->converted = NULL;
}
