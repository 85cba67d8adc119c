#include "adapters/commands/solve/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol/base/text.h"

static bool lock(const Journal *journal, short type, Error *error) {
    while (fcntl(journal->fd, F_SETLKW, &(struct flock){.l_type = type}) != 0)
        if (errno != EINTR)
            return fail(error, "%s cannot be locked: %s", journal->path, strerror(errno));
    return true;
}

static bool take_line(Journal *journal, const char *line, size_t length, Error *error) {
    json_error_t problem;
    json_t *entry = json_loadb(line, length, 0, &problem);
    bool ok = entry ? journal->on_entry(journal->context, entry, error)
                    : strspn(line, " \t\r\n") >= length ||
                          fail(error, "the line is damaged: %s", problem.text);
    json_decref(entry);
    journal->read_to += (off_t)length;
    journal->lines++;
    return ok || fail(error, "%s:%lld: %s", journal->path, (long long)journal->lines, error->text);
}

// A last line without its '\n' was cut off by a crash, and is left out.
static bool read_lines(Journal *journal, Error *error) {
    struct stat status;
    if (fstat(journal->fd, &status) != 0)
        return fail_on_file(error, journal->path);
    if (status.st_size < journal->read_to)
        return fail(error, "%s has been cut short while in use", journal->path);
    size_t size = (size_t)(status.st_size - journal->read_to);
    char *text = allocate(size + 1, 1), *line = text;
    bool ok = pread(journal->fd, text, size, journal->read_to) == (ssize_t)size ||
              fail_on_file(error, journal->path);
    for (char *end; ok && (end = memchr(line, '\n', (size_t)(text + size - line))); line = end + 1)
        ok = take_line(journal, line, (size_t)(end + 1 - line), error);
    free(text);
    return ok;
}

// Writes over a line that was cut off, if there is one.
static bool write_line(const Journal *journal, const json_t *entry, Error *error) {
    char *json = must_exist(json_dumps(entry, JSON_COMPACT)), *line = text_format("%s\n", json);
    size_t length = strlen(line);
    errno = ENOSPC; // the cause of a short write
    bool ok = (ftruncate(journal->fd, journal->read_to) == 0 &&
               pwrite(journal->fd, line, length, journal->read_to) == (ssize_t)length) ||
              fail_on_file(error, journal->path);
    free(line);
    free(json);
    return ok;
}

static bool append(Journal *journal, const json_t *entry, bool only_as_first, Error *error) {
    bool ok = lock(journal, F_WRLCK, error) && read_lines(journal, error);
    if (ok && !(only_as_first && journal->lines > 0))
        ok = write_line(journal, entry, error) && read_lines(journal, error);
    return lock(journal, F_UNLCK, &(Error){0}) && ok;
}

bool journal_append(Journal *journal, const json_t *entry, Error *error) {
    return append(journal, entry, false, error);
}

bool journal_read(Journal *journal, Error *error) {
    bool ok = lock(journal, F_RDLCK, error) && read_lines(journal, error);
    return lock(journal, F_UNLCK, &(Error){0}) && ok;
}

bool journal_open(Journal *journal, char *path, const json_t *heading, OnEntry on_entry,
                  void *context, Error *error) {
    int fd = open(path, O_CLOEXEC | (heading ? O_RDWR | O_CREAT : O_RDONLY), 0666);
    *journal = (Journal){path, fd, .on_entry = on_entry, .context = context};
    if (fd < 0)
        return fail_on_file(error, path);
    return heading ? append(journal, heading, true, error) : journal_read(journal, error);
}

void journal_close(Journal *journal) {
    if (journal->path && journal->fd >= 0)
        close(journal->fd);
    free(journal->path);
    *journal = (Journal){0};
}
