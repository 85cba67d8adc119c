#include "adapters/core/io/files/output_file.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/files/path.h"
#include "adapters/core/io/keymap.h"
#include "config/textfile.h"
#include "protocol/base/pairs.h"
#include "protocol/os/file.h"

static const char RECORDS_SIGNATURE[] = "^[ \t\n]*[{][ \t\n]*\"format\"";

static char *resolved(const char *path) {
    char *real = path_resolve(path);
    return real ? real : path_absolute(path);
}

// The first `most` bytes or so, for the caller to free. It is "" only if there is nothing to lose.
static char *contents_of(const char *path, size_t most) {
    char *real = resolved(path), *text = NULL;
    size_t length = 0;
    TextFile file;
    if (textfile_open(&file, real, &(Error){0}))
        for (int byte; length < most && (byte = textfile_get(&file)) != EOF;)
            ARRAY_PUSH(text, length) = byte ? (char)byte : '?';
    if (file.in ? file.problem != NULL : path_exists(real))
        ARRAY_PUSH(text, length) = '?';
    ARRAY_PUSH(text, length) = '\0';
    textfile_close(&file);
    free(real);
    return text;
}

static bool starts_like(const char *path, const char *signature) {
    char *start = contents_of(path, 1000);
    regex_t regex;
    regcomp(&regex, signature, REG_EXTENDED | REG_NOSUB);
    bool matches = regexec(&regex, start, 0, NULL, 0) == 0;
    regfree(&regex);
    free(start);
    return matches;
}

static char *stamp_path(const char *path) {
    char *real = resolved(path);
    const char *name = path_name(real);
    char *stamp = text_format("%.*s.%s.plywood", (int)(name - real), real, name);
    free(real);
    return stamp;
}

static char *stamp_for(const char *path, const Purpose *purpose) {
    char *text = contents_of(path, purpose->grows ? 0 : SIZE_MAX);
    char *stamp =
        text_format("%s %016llx\n", purpose->name, (unsigned long long)hash_text(0, text));
    free(text);
    return stamp;
}

// If this fails, the next run refuses the file, so nothing is lost.
static void write_stamp(const char *path, const Purpose *purpose) {
    char *place = stamp_path(path), *stamp = stamp_for(path, purpose);
    file_write(place, stamp, true, &(Error){0});
    free(stamp);
    free(place);
}

static bool refuse(const char *path, const char *cause, const Purpose *purpose, Error *error) {
    return fail(error, "%s %s %s, so it is left alone: name another file, or delete it", path,
                cause, purpose->name);
}

static bool check_stamp(const char *path, const Purpose *purpose, Error *error) {
    char *place = stamp_path(path), *found = contents_of(place, 1000);
    char *wanted = stamp_for(path, purpose);
    bool ok = text_equal(found, wanted) ||
              refuse(path,
                     text_after(found, purpose->name) ? "was edited after Plywood wrote it as"
                                                      : "exists, and Plywood did not write it as",
                     purpose, error);
    free(wanted);
    free(found);
    free(place);
    return ok;
}

uint64_t output_checksum(const char *path) {
    char *text = has_nothing_to_lose(path) ? text_copy("") : contents_of(path, SIZE_MAX);
    uint64_t checksum = *text ? hash_text(0, text) : 0;
    free(text);
    return checksum;
}

bool output_reserve(const char *path, const Purpose *purpose, Error *error) {
    static Pairs reserved;
    if (has_nothing_to_lose(path))
        return true;
    char *real = resolved(path);
    bool ok = true;
    for (const Pair *pair = reserved.at; ok && pair < reserved.at + reserved.count; pair++)
        ok = !text_equal(pair->name, real) || text_equal(pair->value, purpose->name) ||
             fail(error, "%s cannot be both %s and %s", path, pair->value, purpose->name);
    if (ok)
        pairs_add(&reserved, real, purpose->name, "");
    free(real);
    return ok;
}

static bool check_not_records(const char *path, Error *error) {
    return !starts_like(path, RECORDS_SIGNATURE) ||
           fail(error, "%s holds game records or a proof, and is never overwritten", path);
}

// A new file that grows is stamped at once, since its contents do not count.
static bool check_new(const char *path, const Purpose *purpose, Error *error) {
    if (purpose->grows && !purpose->signature)
        write_stamp(path, purpose);
    char *folder = path_parent(path);
    bool ok = purpose->grows || path_allows(folder, MAY_WRITE) || fail_on_file(error, path);
    free(folder);
    return ok;
}

bool output_check(const char *path, const Purpose *purpose, Error *error) {
    if (has_nothing_to_lose(path))
        return true;
    if (is_folder(path))
        return fail(error, "%s is a folder", path);
    if (!output_reserve(path, purpose, error) || !check_not_records(path, error))
        return false;
    if (starts_like(path, "^$"))
        return check_new(path, purpose, error);
    if (!purpose->signature)
        return check_stamp(path, purpose, error);
    return starts_like(path, purpose->signature) ||
           refuse(path, "exists, and is not", purpose, error);
}

FILE *output_open(const char *path, const Purpose *purpose, bool append, Error *error) {
    if (!append && !has_nothing_to_lose(path)) {
        if (!output_reserve(path, purpose, error) || !check_not_records(path, error) ||
            !file_write(path, "", true, error))
            return NULL;
    }
    if (!output_check(path, purpose, error))
        return NULL;
    FILE *file = fopen(path, "a");
    if (!file)
        error_set_errno(error, path);
    return file;
}

bool output_replace(const char *path, const Purpose *purpose, const char *text, Error *error) {
    if (has_nothing_to_lose(path))
        return file_write(path, text, true, error);
    char *old = contents_of(path, strlen(text) + 1);
    bool ok = *old && text_equal(old, text)
                  ? output_reserve(path, purpose, error)
                  : output_check(path, purpose, error) && file_write(path, text, true, error);
    if (ok)
        write_stamp(path, purpose);
    free(old);
    return ok;
}
