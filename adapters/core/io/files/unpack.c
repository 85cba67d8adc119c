#include "adapters/core/io/files/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "adapters/core/io/files/file.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/io/keymap.h"
#include "protocol/base/text.h"

enum { BLOCK_SIZE = 65536 };

typedef struct {
    Unpacking *unpacking;
    struct archive *reader;
    const char *folder;
    const char *source, *name; // of a copy from the disk; else NULL
} Job;

bool is_archive(const char *path) {
    static const char *const EXTENSIONS[] = {".zip", ".7z", ".rar", ".tar", ".tgz", NULL};
    const char *tar = strcasestr(path_name(path), ".tar.");
    return !is_folder(path) &&
           (path_has_extension(path, EXTENSIONS) || (tar && tar + 4 == path_extension(path)));
}

// The cause goes by the name that Python's zipfile has for it, which students can look up.
static bool fail_to_read(const Job *job, Error *error) {
    const char *cause = archive_error_string(job->reader);
    return fail(error, "%s%s", job->source ? "" : "BadZipFile: ", cause ? cause : "it is damaged");
}

static bool is_parent(const char *name) {
    return text_equal(name, "..");
}

static bool any_part(const char *path, bool (*holds)(const char *name)) {
    char *copy = text_copy(path), *rest = copy;
    bool found = false;
    while (rest && !found)
        found = holds(strsep(&rest, "/"));
    free(copy);
    return found;
}

static bool escapes(const char *path) {
    return *path == '/' || (*path && text_after(path + 1, ":/")) || any_part(path, is_parent);
}

static bool fits(const Unpacking *unpacking, int64_t more_bytes, Error *error) {
    if (unpacking->files > MOST_UNPACKED_FILES)
        return fail(error, "it has more than %d files", MOST_UNPACKED_FILES);
    return more_bytes <= (unpacking->most_mb << 20) - unpacking->bytes ||
           fail(error, "it is larger than %lld MB", (long long)unpacking->most_mb);
}

// The bytes are counted as they come, since an archive may lie about its sizes.
static bool copy_data(const Job *job, FILE *out, const char *name, Error *error) {
    char block[BLOCK_SIZE];
    uint64_t hash = hash_text(0, name);
    la_ssize_t size;
    while ((size = archive_read_data(job->reader, block, sizeof block)) > 0) {
        if (!fits(job->unpacking, size, error))
            return false;
        job->unpacking->bytes += size;
        for (la_ssize_t i = 0; i < size; i++)
            hash = (hash ^ (unsigned char)block[i]) * 0x100000001b3; // FNV-1a
        if (fwrite(block, 1, (size_t)size, out) != (size_t)size)
            return fail_on_file(error, name);
    }
    job->unpacking->fingerprint += hash;
    return size == 0 || fail_to_read(job, error);
}

static bool write_file(const Job *job, const char *path, const char *name, Error *error) {
    FILE *out = fopen(path, "wxe");
    if (!out)
        return fail_on_file(error, name);
    bool ok = copy_data(job, out, name, error);
    ok = (fclose(out) == 0 || fail_on_file(error, name)) && ok;
    if (!ok)
        unlink(path);
    return ok;
}

static bool write_member(const Job *job, struct archive_entry *entry, const char *name,
                         Error *error) {
    const char *link = archive_entry_symlink(entry);
    mode_t type = archive_entry_filetype(entry);
    char *path = text_format("%s/%s%s", job->folder, name, type == AE_IFDIR ? "/" : "");
    bool ok = path_make_parents(path, error) || fail_on_file(error, name);
    if (type != AE_IFDIR)
        unlink(path);
    if (ok && link)
        ok = symlink(link, path) == 0 || fail_on_file(error, name);
    else if (ok && type == AE_IFREG && (ok = write_file(job, path, name, error)))
        chmod(path, archive_entry_perm(entry) & S_IXUSR ? 0755 : 0644);
    free(path);
    return ok;
}

// No link may lead upwards, so neither a later member nor the program can leave through one.
static bool take_member(const Job *job, struct archive_entry *entry, const char *name,
                        Error *error) {
    const char *link = archive_entry_symlink(entry);
    if (escapes(name))
        return fail(error, "'%.200s' escapes its folder", name);
    if (any_part(name, is_clutter))
        return true;
    if (link && escapes(link))
        return fail(error, "the link '%.200s' escapes its folder", name);
    if (job->source && archive_read_disk_can_descend(job->reader))
        archive_read_disk_descend(job->reader);
    job->unpacking->files++;
    return fits(job->unpacking, archive_entry_size(entry), error) &&
           write_member(job, entry, name, error);
}

static char *member_name(const Job *job, struct archive_entry *entry) {
    const char *path = archive_entry_pathname(entry);
    path = path ? path : "?";
    const char *below = job->source ? text_after(path, job->source) : NULL;
    if (below)
        return text_copy(*below ? below + (*below == '/') : job->name);
    char *name = text_copy(text_after(path, "./") ? path + 2 : path);
    for (char *backslash = name; (backslash = strchr(backslash, '\\'));)
        *backslash = '/'; // as some Windows tools write it
    return name;
}

// In an archive of many people's files. Fails only if the archive as a whole is too large.
static bool take_or_refuse(const Job *job, struct archive_entry *entry, const char *name,
                           Error *error) {
    Unpacking *whole = job->unpacking, member = {whole->most_mb};
    if (!take_member(&(Job){&member, job->reader, job->folder}, entry, name, error))
        pairs_add(whole->refused, name, error->text, "");
    whole->bytes += member.bytes;
    whole->files++;
    return (whole->bytes / MOST_ALLOWANCES <= whole->most_mb << 20 &&
            whole->files / MOST_ALLOWANCES <= MOST_UNPACKED_FILES) ||
           fail(error, "it holds more than %d submissions of the largest size would",
                MOST_ALLOWANCES);
}

static bool take_members(const Job *job, Error *error) {
    struct archive_entry *entry;
    int status;
    while ((status = archive_read_next_header(job->reader, &entry)) == ARCHIVE_OK ||
           status == ARCHIVE_WARN) {
        char *name = member_name(job, entry);
        bool ok = (job->unpacking->refused ? take_or_refuse : take_member)(job, entry, name, error);
        free(name);
        if (!ok)
            return false;
    }
    return status == ARCHIVE_EOF || fail_to_read(job, error);
}

static bool open_reader(const Job *job, const char *path, Error *error) {
    if (job->source)
        return archive_read_disk_open(job->reader, path) == ARCHIVE_OK || fail_to_read(job, error);
    return archive_read_open_filename(job->reader, path, BLOCK_SIZE) == ARCHIVE_OK ||
           fail_to_read(job, error);
}

// libarchive gives names in the locale's charset, and we want UTF-8 whatever the user's is.
static bool run(const Job *job, const char *path, Error *error) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), before = uselocale(utf8);
    bool ok = open_reader(job, path, error) && take_members(job, error);
    archive_read_free(job->reader);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    return ok;
}

bool unpack_archive(Unpacking *unpacking, const char *archive, const char *folder, Error *error) {
    struct archive *reader = must_exist(archive_read_new());
    archive_read_support_filter_all(reader);
    archive_read_support_format_zip(reader);
    archive_read_support_format_tar(reader);
    archive_read_support_format_7zip(reader);
    archive_read_support_format_rar(reader);
    archive_read_support_format_rar5(reader);
    return run(&(Job){unpacking, reader, folder}, archive, error);
}

bool unpack_copy(Unpacking *unpacking, const char *source, const char *name, const char *folder,
                 Error *error) {
    struct archive *reader = must_exist(archive_read_disk_new());
    archive_read_disk_set_symlink_hybrid(reader); // follows only the source itself
    return run(&(Job){unpacking, reader, folder, source, is_folder(source) ? "." : name}, source,
               error);
}
