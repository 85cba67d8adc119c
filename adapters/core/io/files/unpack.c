#include "adapters/core/io/files/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/files/path.h"
#include "adapters/core/io/keymap.h"
#include "protocol/base/text.h"
#include "protocol/os/charset.h"
#include "protocol/os/file.h"

enum { BLOCK_SIZE = 65536, OWNER_MAY_RUN = 0100 };

typedef struct {
    Unpacking *unpacking;
    const char *folder;
    const char *source, *name; // of a copy from the disk; else NULL
    struct archive *reader;
    Words environments; // the folders that belong to a Python environment
    KeyMap *spellings;  // from a name in lower case to the hash of its first spelling
} Extraction;

bool is_archive(const char *path) {
    static const char *const EXTENSIONS[] = {".zip", ".7z", ".rar", ".tar", ".tgz", NULL};
    const char *tar = strcasestr(path_name(path), ".tar.");
    return !is_folder(path) &&
           (path_has_extension(path, EXTENSIONS) || (tar && tar + 4 == path_extension(path)));
}

// The cause goes by the name that Python's zipfile has for it, which students can look up.
static bool fail_to_read(const Extraction *job, Error *error) {
    const char *cause = archive_error_string(job->reader);
    return fail(error, "%s%s", job->source ? "" : "BadZipFile: ", cause ? cause : "it is damaged");
}

static bool is_parent(const char *name) {
    return text_equal(name, "..");
}

// Where the first part of the path begins for which that holds, or NULL.
static const char *find_part(const char *path, bool (*holds)(const char *name)) {
    char *copy = text_copy(path), *rest = copy;
    const char *found = NULL;
    while (rest && !found) {
        const char *part = strsep(&rest, FOLDER_SEPARATORS);
        found = holds(part) ? path + (part - copy) : NULL;
    }
    free(copy);
    return found;
}

static bool escapes(const char *path) {
    return path_is_absolute(path) || (*path && text_after(path + 1, ":/")) ||
           find_part(path, is_parent);
}

// A zip's names are in CP437 unless it says otherwise, but macOS and Linux write UTF-8 unannounced.
static char *name_in_utf8(const Extraction *job, const char *name) {
    bool is_zip = (archive_format(job->reader) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
    char *converted = is_zip && mbstowcs(NULL, name, 0) == (size_t)-1
                          ? charset_to_utf8("CP437", name, &(size_t){strlen(name)})
                          : NULL;
    return converted ? converted : text_copy(name);
}

static char *member_name(const Extraction *job, const char *path) {
    path = path ? path : "?";
    const char *below = job->source ? text_after(path, job->source) : NULL;
    if (below)
        return text_copy(*below ? below + (*below == '/') : job->name);
    char *name = name_in_utf8(job, text_after(path, "./") ? path + 2 : path);
    for (char *backslash = name; (backslash = strchr(backslash, '\\'));)
        *backslash = '/'; // as some Windows tools write it
    if (!escapes(name))
        path_make_legal(name);
    return name;
}

static bool fits(const Unpacking *unpacking, int64_t more_bytes, Error *error) {
    if (unpacking->files > MOST_UNPACKED_FILES)
        return fail(error, "it has more than %d files", MOST_UNPACKED_FILES);
    return more_bytes <= (unpacking->most_mb << 20) - unpacking->bytes ||
           fail(error, "it is larger than %lld MB", (long long)unpacking->most_mb);
}

// The bytes are counted as they come, since an archive may lie about its sizes.
static bool copy_data(const Extraction *job, FILE *out, const char *name, Error *error) {
    char block[BLOCK_SIZE];
    uint64_t hash = hash_text(0, name);
    la_ssize_t size;
    while ((size = archive_read_data(job->reader, block, sizeof block)) > 0) {
        if (!fits(job->unpacking, size, error))
            return false;
        job->unpacking->bytes += size;
        for (la_ssize_t i = 0; i < size; i++)
            hash = hash_byte(hash, (unsigned char)block[i]);
        if (fwrite(block, 1, (size_t)size, out) != (size_t)size)
            return fail_on_file(error, name);
    }
    job->unpacking->fingerprint += hash;
    return size == 0 || fail_to_read(job, error);
}

static bool write_file(const Extraction *job, const char *path, const char *name, Error *error) {
    FILE *out = fopen(path, "wx");
    if (!out)
        return fail_on_file(error, name);
    bool ok = copy_data(job, out, name, error);
    ok = (fclose(out) == 0 || fail_on_file(error, name)) && ok;
    if (!ok)
        remove(path);
    return ok;
}

// A tar holds a file with two names once, and then a hard link to it.
static bool write_hard_link(const Extraction *job, const char *target, const char *path,
                            const char *name, Error *error) {
    char *target_name = member_name(job, target);
    char *target_path = text_format("%s/%s", job->folder, target_name);
    bool ok = escapes(target_name)
                  ? fail(error, "the link '%.200s' escapes its folder", name)
                  : file_link(target_path, path, false) || fail_on_file(error, name);
    job->unpacking->fingerprint += hash_text(hash_text(0, name), target_name);
    free(target_path);
    free(target_name);
    return ok;
}

// Windows and macOS ignore case, and Windows has some characters replaced.
static bool is_respelt(const Extraction *job, struct archive_entry *entry, const char *name) {
    const char *given = archive_entry_pathname(entry);
    given = given ? given : name;
    int spelling = (int)(hash_text(0, text_after(given, "./") ? given + 2 : given) >> 33);
    uint64_t folded = 0;
    for (const char *letter = name; *letter; letter++)
        folded = hash_number(folded, (uint64_t)tolower((unsigned char)*letter));
    keymap_add(job->spellings, folded, spelling);
    return keymap_get(job->spellings, folded, spelling) != spelling;
}

static bool write_member(const Extraction *job, struct archive_entry *entry, const char *name,
                         Error *error) {
    const char *link = archive_entry_symlink(entry);
    mode_t type = archive_entry_filetype(entry);
    char *path = text_format("%s/%s%s", job->folder, name, type == AE_IFDIR ? "/" : "");
    bool ok = path_make_parents(path, error) || fail_on_file(error, name);
    if (ok && type != AE_IFDIR && is_respelt(job, entry, name) && path_exists(path))
        ok = fail(error, "two of its files would both be '%.200s' on this system", name);
    if (ok && type != AE_IFDIR && !is_real_folder(path))
        remove(path);
    if (ok && archive_entry_hardlink(entry))
        ok = write_hard_link(job, archive_entry_hardlink(entry), path, name, error);
    else if (ok && link)
        ok = file_link(link, path, true) || fail_on_file(error, name);
    else if (ok && type == AE_IFREG && (ok = write_file(job, path, name, error)))
        file_set_runnable(path, archive_entry_perm(entry) & OWNER_MAY_RUN);
    free(path);
    return ok;
}

// Where the part of a name begins that is only what tools left behind, or NULL.
static const char *find_clutter(const Extraction *job, const char *name) {
    for (size_t i = 0; i < job->environments.count; i++) {
        const char *folder = job->environments.at[i];
        if (path_is_within(name, folder))
            return name + (path_name(folder) - folder);
    }
    return find_part(name, is_clutter);
}

// The folders above it are made all the same: one may be a student who handed in nothing else.
static void skip_clutter(const Extraction *job, const char *name, const char *clutter) {
    char *above = text_format("%s/%.*s", job->folder, (int)(clutter - name), name);
    if (job->unpacking->refused)
        path_make_parents(above, &(Error){0});
    free(above);
}

static void descend(const Extraction *job) {
    if (job->source && archive_read_disk_can_descend(job->reader))
        archive_read_disk_descend(job->reader);
}

// No link may lead upwards, so neither a later member nor the program can leave through one.
static bool take_member(const Extraction *job, struct archive_entry *entry, const char *name,
                        Error *error) {
    const char *link = archive_entry_symlink(entry);
    if (escapes(name))
        return fail(error, "'%.200s' escapes its folder", name);
    const char *clutter = find_clutter(job, name);
    if (clutter) {
        skip_clutter(job, name, clutter);
        return true;
    }
    if (link && escapes(link))
        return fail(error, "the link '%.200s' escapes its folder", name);
    descend(job);
    job->unpacking->files++;
    return fits(job->unpacking, archive_entry_size(entry), error) &&
           write_member(job, entry, name, error);
}

// In an archive of many people's files. Fails only if the archive as a whole is too large.
static bool take_or_refuse(const Extraction *job, struct archive_entry *entry, const char *name,
                           Error *error) {
    Unpacking *whole = job->unpacking, member = {whole->most_mb, .refused = whole->refused};
    Extraction own = *job;
    own.unpacking = &member;
    if (!take_member(&own, entry, name, error))
        pairs_add(whole->refused, name, error->text, "");
    whole->bytes += member.bytes;
    whole->files++;
    return (whole->bytes / MOST_ALLOWANCES <= whole->most_mb << 20 &&
            whole->files / MOST_ALLOWANCES <= MOST_UNPACKED_FILES) ||
           fail(error, "it holds more than %d submissions of the largest size would",
                MOST_ALLOWANCES);
}

static bool is_header(int status) {
    return status == ARCHIVE_OK || status == ARCHIVE_WARN;
}

static bool take_members(const Extraction *job, Error *error) {
    struct archive_entry *entry;
    int status;
    while (is_header(status = archive_read_next_header(job->reader, &entry))) {
        char *name = member_name(job, archive_entry_pathname(entry));
        bool ok = (job->unpacking->refused ? take_or_refuse : take_member)(job, entry, name, error);
        free(name);
        if (!ok)
            return false;
    }
    return status == ARCHIVE_EOF || fail_to_read(job, error);
}

// A virtual environment is known by a file in it, whatever it is called. It may share its folder
// with the program, so only its own subfolders are left out.
static void note_environment(Extraction *job, const char *name) {
    static const char *const SUBFOLDERS[] = {"bin",     "lib",     "lib64", "include",
                                             "Scripts", "Include", "Lib",   "share"};
    int above = (int)(path_name(name) - name);
    if (text_equal(name + above, "pyvenv.cfg"))
        for (size_t i = 0; i < COUNT(SUBFOLDERS); i++)
            words_adopt(&job->environments, text_format("%.*s%s", above, name, SUBFOLDERS[i]));
    const char *conda = strstr(name, "/conda-meta/history");
    if (conda)
        words_adopt(&job->environments, text_format("%.*s", (int)(conda - name), name));
}

// Reads only the names, and no further than any unpacking would go.
static void find_environments(Extraction *job) {
    struct archive_entry *entry;
    int64_t files = 0, mb = 0;
    while (files++ / MOST_ALLOWANCES <= MOST_UNPACKED_FILES &&
           mb / MOST_ALLOWANCES <= job->unpacking->most_mb &&
           is_header(archive_read_next_header(job->reader, &entry))) {
        char *name = member_name(job, archive_entry_pathname(entry));
        if (!find_clutter(job, name)) {
            note_environment(job, name);
            descend(job);
        }
        mb += archive_entry_size(entry) >> 20;
        free(name);
    }
}

static bool open_reader(Extraction *job, const char *path) {
    if (job->source) {
        job->reader = must_exist(archive_read_disk_new());
        archive_read_disk_set_symlink_hybrid(job->reader); // follows only the source itself
        return archive_read_disk_open(job->reader, path) == ARCHIVE_OK;
    }
    job->reader = must_exist(archive_read_new());
    archive_read_support_filter_all(job->reader);
    archive_read_support_format_zip(job->reader);
    archive_read_support_format_tar(job->reader);
    archive_read_support_format_7zip(job->reader);
    archive_read_support_format_rar(job->reader);
    archive_read_support_format_rar5(job->reader);
    // Or on Windows, names would be taken to be in this machine's old code page.
    archive_read_set_options(job->reader, "zip:compat-2x,tar:compat-2x");
    return archive_read_open_filename(job->reader, path, BLOCK_SIZE) == ARCHIVE_OK;
}

// libarchive gives names in the locale's charset, and we want UTF-8 whatever the user's is.
static bool run(Extraction *job, const char *path, Error *error) {
    char *before = text_copy(setlocale(LC_CTYPE, NULL));
    setlocale(LC_CTYPE, "C.UTF-8");
    job->spellings = &(KeyMap){0};
    if (open_reader(job, path))
        find_environments(job);
    archive_read_free(job->reader);
    bool ok = open_reader(job, path) ? take_members(job, error) : fail_to_read(job, error);
    archive_read_free(job->reader);
    words_clear(&job->environments);
    keymap_clear(job->spellings);
    job->spellings = NULL;
    setlocale(LC_CTYPE, before);
    free(before);
    return ok;
}

bool unpack_archive(Unpacking *unpacking, const char *archive, const char *folder, Error *error) {
    return run(&(Extraction){unpacking, folder}, archive, error);
}

bool unpack_copy(Unpacking *unpacking, const char *source, const char *name, const char *folder,
                 Error *error) {
    char *path = path_absolute(source); // with '/' between its parts, as libarchive will give it
    bool ok =
        run(&(Extraction){unpacking, folder, path, is_folder(path) ? "." : name}, path, error);
    free(path);
    return ok;
}
