#include "adapters/core/submissions/submission.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/files/path.h"
#include "config/textfile.h"
#include "protocol/os/scratch.h"

enum { DEEPEST_ARCHIVE = 3 };

bool file_has_line(const char *path, const char *pattern) {
    Words lines;
    regex_t regex;
    bool found = false;
    if (regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        return false;
    textfile_lines(path, &lines, &(Error){0});
    for (size_t i = 0; i < lines.count && !found; i++)
        found = regexec(&regex, lines.at[i], 0, NULL, 0) == 0;
    regfree(&regex);
    words_clear(&lines);
    return found;
}

bool is_executable(const char *path) {
    static const char *const LIBRARIES[] = {".o", ".so", ".dylib", NULL};
    static const char *const STARTS[] = {"#!", "\177ELF", "\xcf\xfa\xed\xfe"}; // the last is Mach-O
    char start[5] = "";
    FILE *file = fopen(path, "r");
    bool found = false, readable = file && fread(start, 1, sizeof start - 1, file) > 0;
    for (size_t i = 0; readable && i < COUNT(STARTS); i++)
        found |= text_after(start, STARTS[i]) != NULL;
    if (file)
        fclose(file);
    found |= *PROGRAM_EXTENSION && path_allows(path, MAY_RUN); // on Windows, its name tells
    return found && !path_has_extension(path, LIBRARIES);
}

static int depth_of(const char *path) {
    int depth = 0;
    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

// The best fit in the folder. `rival` is set if another file is as good.
static int best_file(Words files, const SubmissionType *type, const char **best,
                     const char **rival) {
    int best_fit = DOES_NOT_FIT;
    *best = *rival = NULL;
    for (size_t i = 0; i < files.count; i++) {
        int fit = type->fit(files.at[i]);
        if (fit > best_fit) {
            best_fit = fit;
            *best = files.at[i];
            *rival = NULL;
        } else if (*best && fit == best_fit && !*rival &&
                   (fit == FITS_IF_ALONE || depth_of(files.at[i]) == depth_of(*best))) {
            *rival = files.at[i];
        }
    }
    return best_fit;
}

char *submission_find(const char *folder, const SubmissionType *type, Error *error) {
    Words files = folder_files(folder);
    const char *best, *rival;
    int fit = best_file(files, type, &best, &rival);
    size_t skip = strlen(folder) + 1;
    if (rival && fit >= FITS)
        error_set(error, "cannot choose between %s and %s", best + skip, rival + skip);
    else if (rival || !best)
        error_set(error, "there is no %s in the submission", type->what);
    char *found = best && !rival ? text_copy(best) : NULL;
    words_clear(&files);
    return found;
}

static bool unpack_beside(Unpacking *unpacking, const char *archive, Error *error) {
    char *folder = text_format("%.*s", (int)(path_extension(archive) - archive), archive);
    bool ok = unpack_archive(unpacking, archive, folder, error) ||
              fail(error, "%s is refused: %s", path_name(archive), error->text);
    remove(archive);
    free(folder);
    return ok;
}

bool submission_unpack(Unpacking *unpacking, const char *folder, const SubmissionType *type,
                       Error *error) {
    bool ok = true, done = false;
    for (int depth = 0; ok && !done && depth < DEEPEST_ARCHIVE; depth++) {
        Words files = folder_files(folder);
        const char *best, *rival;
        done = best_file(files, type, &best, &rival) >= FITS;
        for (size_t i = 0; ok && !done && i < files.count; i++)
            ok = !is_archive(files.at[i]) || unpack_beside(unpacking, files.at[i], error);
        words_clear(&files);
    }
    return ok;
}

static bool locate(Submission *submission, const char *path, const SubmissionType *type,
                   Error *error) {
    Words *texts = &submission->texts;
    if (!path_exists(path))
        return fail(error, "there is no file %s", path);
    if (!is_folder(path) && !is_archive(path)) {
        submission->file = words_adopt(texts, path_absolute(path));
        submission->folder = words_adopt(texts, path_parent(submission->file));
        return true;
    }
    Unpacking unpacking = {DEFAULT_SUBMISSION_MB};
    submission->is_copy |= is_archive(path);
    const char *folder = submission->folder =
        is_archive(path) ? scratch_folder(error) : words_adopt(texts, path_absolute(path));
    if (is_archive(path) && !(folder && unpack_archive(&unpacking, path, folder, error) &&
                              submission_unpack(&unpacking, folder, type, error)))
        return fail(error, "%s is refused: %s", path, error->text);
    char *file = submission_find(folder, type, error);
    submission->file = file ? words_adopt(texts, file) : NULL;
    return file != NULL;
}

Submission *submission_open(const char *path, const SubmissionType *type, bool is_copy,
                            Error *error) {
    static struct {
        char *path;
        const SubmissionType *type;
        Submission *submission;
    } * opened;
    static size_t count;
    for (size_t i = 0; i < count; i++)
        if (opened[i].type == type && text_equal(opened[i].path, path))
            return opened[i].submission;
    Submission found = {.is_copy = is_copy};
    if (!locate(&found, path, type, error)) {
        words_clear(&found.texts);
        return NULL;
    }
    ARRAY_PUSH(opened, count).path = text_copy(path);
    opened[count - 1].type = type;
    opened[count - 1].submission = allocate(1, sizeof found);
    *opened[count - 1].submission = found;
    return opened[count - 1].submission;
}
