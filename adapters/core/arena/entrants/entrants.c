#include "adapters/core/arena/entrants/entrants.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/arena/entrants/lms.h"
#include "adapters/core/io/files/file.h"
#include "adapters/core/io/files/path.h"
#include "adapters/core/io/text/print.h"
#include "adapters/core/submissions/submission.h"
#include "protocol/os/scratch.h"

typedef struct {
    const char *given; // the path that the user named
    char *folder;      // that path, or where it was unpacked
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
    for (size_t i = 0; i < found->count; i++) {
        HandIn *entry = &found->at[i];
        if (entry->student && text_equal(entry->student, lms->id) &&
            !(*lms->file && pairs_get(&entry->files, lms->file)))
            return entry;
    }
    char *with_id = text_format("%s (%s)", lms->student, lms->id);
    HandIn *entry = new_entry(found, lms->student, with_id);
    entry->student = words_append(&found->texts, lms->id);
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
    return text_format("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", file);
}

// Adds a file or folder at the top of the download to its owner's entry, and returns that.
static HandIn *add_part(const Search *search, const char *file, bool is_refused) {
    HandIns *found = search->found;
    char *path = join(search->folder, file), *shown = join(search->given, file);
    LmsName lms;
    HandIn *entry = NULL;
    bool from_lms = lms_parse(file, &lms);
    if (from_lms)
        entry = entry_of_student(found, &lms);
    else if (is_refused || is_submission(path, search->type))
        entry = entry_of_file(found, file, is_folder(path));
    else
        print_warning("%s is left out: it is not %s", shown,
                      search->type ? "a kind of submission that this game takes" : "a program");
    if (entry && !entry->path)
        entry->path = words_append(&found->texts, shown);
    if (entry)
        pairs_add(&entry->files, from_lms && *lms.file ? lms.file : file, path, "");
    free(shown);
    free(path);
    return entry;
}

static HandIn *owner_of(const Search *search, const char *file) {
    const HandIns *found = search->found;
    for (size_t entry = 0; entry < found->count; entry++)
        for (size_t i = 0; i < found->at[entry].files.count; i++)
            if (text_equal(path_name(found->at[entry].files.at[i].value), file))
                return &found->at[entry];
    return add_part(search, file, true);
}

// A member of the download that was not unpacked fails the entry that its path starts with.
static void charge_refusal(const Search *search, const char *member, const char *cause) {
    char *file = must_exist(strndup(member, strcspn(member, "/")));
    HandIn *entry = *file && *file != '.' && !strchr(file, ':') ? owner_of(search, file) : NULL;
    if (entry)
        entry->failure = words_adopt(&search->found->texts,
                                     text_format("%s is refused: %s", path_name(member), cause));
    else
        print_warning("a file of %s is left out: %s", search->given, cause);
    free(file);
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

static bool make_copy(HandIn *entry, const Search *search, Error *error) {
    Unpacking copying = {search->most_mb}, unpacking = {search->most_mb};
    entry->folder = scratch_folder(error);
    for (size_t i = 0; entry->folder && i < entry->files.count; i++) {
        const Pair *part = &entry->files.at[i];
        if (!unpack_copy(&copying, part->value, part->name, entry->folder, error))
            return fail(error, "%s is refused: %s", part->name, error->text);
    }
    entry->fingerprint = copying.fingerprint;
    return entry->folder &&
           submission_unpack(&unpacking, entry->folder,
                             search->type ? search->type : &EXECUTABLE_SUBMISSION, error);
}

static void open_entry(HandIn *entry, const Search *search) {
    Error error;
    if (!entry->failure &&
        !(make_copy(entry, search, &error) && find_program(entry, search->type, &error)))
        entry->failure = words_append(&search->found->texts, error.text);
}

// Someone who zips a folder of submissions gets that folder in the zip. Returns its name's length.
static size_t enter_wrapper(Search *search) {
    Words names = {0};
    folder_names(search->folder, &names, &(Error){0});
    char *inner = names.count == 1 ? join(search->folder, names.at[0]) : NULL;
    bool wraps = inner && is_folder(inner) && !lms_parse(names.at[0], &(LmsName){0});
    free(wraps ? search->folder : inner);
    search->folder = wraps ? inner : search->folder;
    words_clear(&names);
    return wraps ? strlen(path_name(inner)) : 0;
}

static bool unpack_download(Search *search, Pairs *refused, Error *error) {
    const char *folder = scratch_folder(error);
    if (!folder)
        return false;
    free(search->folder);
    search->folder = text_copy(folder);
    if (!unpack_archive(&(Unpacking){search->most_mb, .refused = refused}, search->given, folder,
                        error))
        return fail(error, "%s: %s", search->given, error->text);
    size_t wrapper = enter_wrapper(search);
    for (Pair *member = refused->at; wrapper && member < refused->at + refused->count; member++)
        if (path_is_within(member->name, path_name(search->folder)) && member->name[wrapper])
            memmove(member->name, member->name + wrapper + 1, strlen(member->name + wrapper));
    return true;
}

bool entrants_find(const char *path, const SubmissionType *type, int64_t most_mb, HandIns *found,
                   Error *error) {
    Search search = {path, text_copy(path), type, most_mb, found};
    Pairs refused = {0};
    Words files = {0};
    bool ok = (!is_archive(path) || unpack_download(&search, &refused, error)) &&
              folder_names(search.folder, &files, error);
    for (size_t i = 0; i < files.count; i++)
        add_part(&search, files.at[i], false);
    for (size_t i = 0; ok && i < refused.count; i++)
        charge_refusal(&search, refused.at[i].name, refused.at[i].value);
    for (size_t i = 0; i < found->count; i++)
        open_entry(&found->at[i], &search);
    words_clear(&files);
    pairs_clear(&refused);
    free(search.folder);
    if (!ok)
        return fail(error, "entrants: %s", error->text);
    return found->count > 0 || fail(error, "entrants: there is no submission in %s", path);
}

void entrants_add_one(const char *path, const SubmissionType *type, int64_t most_mb,
                      HandIns *found) {
    char *absolute = path_absolute(path), *folder = path_parent(absolute);
    Search search = {folder, folder, type, most_mb, found};
    open_entry(add_part(&search, path_name(absolute), true), &search);
    free(folder);
    free(absolute);
}

void hand_ins_free(HandIns *entries) {
    for (size_t i = 0; i < entries->count; i++)
        pairs_clear(&entries->at[i].files);
    free(entries->at);
    words_clear(&entries->texts);
}
