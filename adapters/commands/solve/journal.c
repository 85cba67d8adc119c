#include "adapters/commands/solve/journal.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/loop.h"
#include "protocol/base/text.h"
#include "protocol/os/file.h"

// Another writer normally needs far less than GRACE_MS.
enum { RETRY_MS = 1, GRACE_MS = 1000, LONGEST_WAIT_MS = 2 * LEASE_SECONDS * 1000 };

static bool take_line(Journal *journal, const char *line, size_t length, Error *error) {
    json_error_t problem;
    json_t *entry = json_loadb(line, length, 0, &problem);
    bool ok = entry ? journal->on_entry(journal->context, entry, error)
                    : strspn(line, " \t\r\n") >= length ||
                          fail(error, "the line is damaged: %s", problem.text);
    json_decref(entry);
    journal->read_to += (int64_t)length;
    journal->lines++;
    return ok || fail(error, "%s:%lld: %s", journal->path, (long long)journal->lines, error->text);
}

// A last line without its '\n' is still being written, or was cut off by a crash. It is left out.
static bool read_lines(Journal *journal, FILE *in, Error *error) {
    int64_t length = fseeko(in, 0, SEEK_END) == 0 ? ftello(in) : -1;
    if (length < 0 || fseeko(in, journal->read_to, SEEK_SET) != 0)
        return fail_on_file(error, journal->path);
    if (length < journal->read_to)
        return fail(error, "%s has been cut short while in use", journal->path);
    size_t size = (size_t)(length - journal->read_to);
    char *text = allocate(size + 1, 1), *line = text;
    bool ok = fread(text, 1, size, in) == size || !ferror(in) || fail_on_file(error, journal->path);
    for (char *end; ok && (end = memchr(line, '\n', (size_t)(text + size - line))); line = end + 1)
        ok = take_line(journal, line, (size_t)(end + 1 - line), error);
    journal->has_cut_line = line < text + size;
    free(text);
    return ok;
}

bool journal_read(Journal *journal, Error *error) {
    FILE *in = fopen(journal->path, "r");
    if (!in)
        return fail_on_file(error, journal->path);
    bool ok = read_lines(journal, in, error);
    fclose(in);
    return ok;
}

static bool take_claim(const Journal *journal, Error *error) {
    for (double since = now_ms(); !lock_file_take(journal->claims, lease_on(JOURNAL_CLAIM));) {
        bool must_end = loop_interrupted() || now_ms() >= journal->end_at;
        if (now_ms() - since > (must_end ? GRACE_MS : LONGEST_WAIT_MS))
            return fail(error, "%s is locked by another worker, which may be frozen",
                        journal->path);
        loop_until(loop_main(), &(bool){false}, RETRY_MS);
    }
    return true;
}

// It appends, so that a writer that wakes after its claim has run out overwrites nothing.
static bool write_line(const Journal *journal, const json_t *entry, Error *error) {
    char *json = must_exist(json_dumps(entry, JSON_COMPACT)), *line = text_format("%s\n", json);
    FILE *out = file_open_to_append(journal->path, false);
    bool written = out && (!journal->has_cut_line || file_truncate(out, journal->read_to)) &&
                   fputs(line, out) >= 0;
    bool ok = (out && fclose(out) == 0 && written) || fail_on_file(error, journal->path);
    free(line);
    free(json);
    return ok;
}

bool journal_append(Journal *journal, const json_t *entry, Error *error) {
    bool is_heading = journal->lines == 0; // which another process may write first
    if (!take_claim(journal, error))
        return false;
    bool ok = journal_read(journal, error);
    if (ok && !(is_heading && journal->lines > 0))
        ok = write_line(journal, entry, error) && journal_read(journal, error);
    lock_file_release(journal->claims, slot_of(JOURNAL_CLAIM));
    return ok;
}

bool journal_begin(Journal *journal, const char *folder, const json_t *heading, Error *error) {
    if (!path_make_parents(journal->path, error) || !(journal->claims = claims_open(folder, error)))
        return false;
    FILE *made = file_open_to_append(journal->path, false);
    if (!made)
        return fail_on_file(error, journal->path);
    fclose(made);
    return journal_read(journal, error) &&
           (journal->lines > 0 || journal_append(journal, heading, error));
}
