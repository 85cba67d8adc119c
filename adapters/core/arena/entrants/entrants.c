#include "adapters/core/arena/entrants/entrants.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/arena/entrants/download.h"
#include "adapters/core/arena/entrants/lms.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/submissions/submission.h"
#include "protocol/os/scratch.h"

typedef struct {
    const char *given;  // the path that the user named
    const char *folder; // that path, or where it was unpacked
    const SubmissionType *type;
    int64_t most_mb;
    HandIns *found;
} Search;

static bool has_name(const HandIns *found, const char *name) {
    for (size_t i = 0; i < found->count; i++)
        if (text_equal(found->at[i].name, name))
            return true;
    return false;
}

// alice.zip may lie beside the folder alice, and two names may differ only in broken bytes.
static HandIn *new_entry(HandIns *found, const char *wanted, const char *second_choice) {
    char *name = text_printable(wanted);
    for (int copy = 1; has_name(found, name); copy++) {
        free(name);
        name = text_format(copy > 1 ? "%s-%d" : "%s", second_choice, copy);
        text_make_printable(name);
    }
    ARRAY_PUSH(found->at, found->count) = (HandIn){words_adopt(&found->texts, name)};
    return &found->at[found->count - 1];
}

// An LMS lists each of a student's files apart.
static HandIn *entry_of_student(HandIns *found, const LmsName *lms) {
    const char *key = *lms->id ? lms->id : lms->student;
    for (size_t i = 0; i < found->count; i++)
        if (found->at[i].lms_key && text_equal(found->at[i].lms_key, key))
            return &found->at[i];
    char *with_id = text_format("%s (%s)", lms->student, *lms->id ? lms->id : "no id");
    HandIn *entry = new_entry(found, *lms->student ? lms->student : key, with_id);
    entry->lms_key = key;
    entry->student = *lms->id ? lms->id : NULL;
    free(with_id);
    return entry;
}

static HandIn *entry_of_file(HandIns *found, const char *file, bool is_a_folder) {
    const char *tar = strcasestr(file, ".tar."), *dot = strrchr(file, '.');
    const char *end = is_a_folder ? NULL : tar ? tar : dot;
    char *stem = must_exist(strndup(file, end ? (size_t)(end - file) : strlen(file)));
    HandIn *entry = new_entry(found, stem, file);
    free(stem);
    return entry;
}

static bool is_submission(const char *path, const SubmissionType *type) {
    if (!is_folder(path))
        return is_archive(path) || is_executable(path) ||
               (type && path_has_extension(path, type->extensions));
    Words files = type ? (Words){0} : folder_files(path);
    bool found = type != NULL;
    for (size_t i = 0; i < files.count; i++)
        found |= is_archive(files.at[i]) || is_executable(files.at[i]);
    words_clear(&files);
    return found;
}

static char *join(const char *folder, const char *file) {
    return text_format("%s%s%s", folder, is_folder_separator(folder[strlen(folder) - 1]) ? "" : "/",
                       file);
}

// plot-1.png may be a second upload of plot.png, or be called so by its owner, and gets both names.
// A program gets one, or it would be its own rival.
static void add_upload(HandIn *entry, const LmsName *lms, const char *path,
                       const SubmissionType *type) {
    if (!lms->is_superseded)
        pairs_add(&entry->files, *lms->original ? lms->original : ".", path, "");
    if (!text_equal(lms->file, lms->original) && !is_submission(path, type))
        pairs_add(&entry->aliases, lms->file, path, "");
}

// Adds a file or folder at the top of the download to its owner's entry, and returns that. Without
// `takes_any`, one that is not an LMS's must look like a submission.
static HandIn *add_part(const Search *search, const char *file, const LmsName *lms,
                        bool takes_any) {
    HandIns *found = search->found;
    char *path = join(search->folder, file), *shown = join(search->given, file);
    HandIn *entry = NULL;
    if (lms->student) {
        entry = entry_of_student(found, lms);
        add_upload(entry, lms, path, search->type);
    } else if (takes_any || is_submission(path, search->type)) {
        entry = entry_of_file(found, file, is_folder(path));
        pairs_add(&entry->files, file + strspn(file, "."), path, ""); // so that it is not hidden
    } else {
        print_warning("%s is left out: it is not %s", shown,
                      search->type ? "a kind of submission that this game takes" : "a program");
    }
    if (entry && !entry->path)
        entry->path = words_append(&found->texts, shown);
    free(shown);
    free(path);
    return entry;
}

static const char *refusal_of(const Download *download, const char *name) {
    for (size_t i = 0; i < download->refused.count; i++)
        if (text_equal(download->refused.at[i].name, name))
            return download->refused.at[i].value;
    return NULL;
}

static void add_parts(const Search *search, const Download *download) {
    LmsName *parsed = lms_parse(download->names, &search->found->texts);
    bool is_gradescope =
        gradescope_name_students(download->folder, download->names, parsed, &search->found->texts);
    for (size_t i = 0; i < download->names.count; i++) {
        if (is_gradescope && text_equal(download->names.at[i], GRADESCOPE_METADATA))
            continue;
        const char *refusal = refusal_of(download, download->names.at[i]);
        HandIn *entry = add_part(search, download->names.at[i], &parsed[i], refusal != NULL);
        if (refusal)
            entry->failure = words_append(&search->found->texts, refusal);
    }
    free(parsed);
}

// The course's submission type comes first; failing that, any game takes an executable engine.
static bool find_program(HandIn *entry, const SubmissionType *type, Error *error) {
    char *file = type ? submission_find(entry->folder, type, error) : NULL;
    entry->fits_type = file != NULL;
    if (!file)
        file = submission_find(entry->folder, &EXECUTABLE_SUBMISSION, type ? &(Error){0} : error);
    bool found = file && (entry->fits_type || !type || type->fit(file) == DOES_NOT_FIT);
    entry->is_executable = found && is_executable(file);
    free(file);
    return found;
}

static bool copy_files(Unpacking *copying, const Pairs *files, const char *folder, Error *error) {
    for (size_t i = 0; i < files->count; i++) {
        const Pair *part = &files->at[i];
        const char *shown = text_equal(part->name, ".") ? path_name(part->value) : part->name;
        if (!unpack_copy(copying, part->value, part->name, folder, error))
            return fail(error, "%s is refused: %s", shown, error->text);
    }
    return true;
}

static bool make_copy(HandIn *entry, const Search *search, Error *error) {
    Unpacking aliasing = {search->most_mb}, copying = aliasing, unpacking = aliasing;
    entry->folder = scratch_folder(error);
    bool ok = entry->folder && copy_files(&aliasing, &entry->aliases, entry->folder, error) &&
              copy_files(&copying, &entry->files, entry->folder, error);
    entry->fingerprint = ok ? copying.fingerprint : 0;
    return ok && submission_unpack(&unpacking, entry->folder,
                                   search->type ? search->type : &EXECUTABLE_SUBMISSION, error);
}

static void open_entry(HandIn *entry, const Search *search) {
    Error error;
    if (!entry->failure &&
        !(make_copy(entry, search, &error) && find_program(entry, search->type, &error)))
        entry->failure = words_append(&search->found->texts, error.text);
}

bool entrants_find(const char *path, const SubmissionType *type, int64_t most_mb, HandIns *found,
                   Error *error) {
    Download download;
    bool ok = download_open(&download, path, most_mb, error);
    Search search = {path, download.folder, type, most_mb, found};
    if (ok)
        add_parts(&search, &download);
    for (size_t i = 0; i < found->count; i++)
        open_entry(&found->at[i], &search);
    download_close(&download);
    if (!ok)
        return fail(error, "entrants: %s", error->text);
    return found->count > 0 || fail(error, "entrants: there is no submission in %s", path);
}

void entrants_add_one(const char *path, const SubmissionType *type, int64_t most_mb,
                      HandIns *found) {
    char *absolute = path_absolute(path), *folder = path_parent(absolute);
    Search search = {folder, folder, type, most_mb, found};
    char *name = (char *)path_name(absolute);
    LmsName *lms = lms_parse((Words){&name, 1}, &found->texts);
    open_entry(add_part(&search, name, lms, true), &search);
    free(lms);
    free(folder);
    free(absolute);
}

void hand_ins_free(HandIns *entries) {
    for (size_t i = 0; i < entries->count; i++) {
        pairs_clear(&entries->at[i].files);
        pairs_clear(&entries->at[i].aliases);
    }
    free(entries->at);
    words_clear(&entries->texts);
}
