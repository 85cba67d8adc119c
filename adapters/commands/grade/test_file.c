#include "adapters/commands/grade/test_file.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/files/path.h"
#include "adapters/core/submissions/program.h"
#include "protocol/base/text.h"

static bool is_named_by(const RubricTest *test, const char *path) {
    for (size_t i = 0; path && i < test->files.count; i++)
        if (strcasestr(path_name(path), test->files.at[i]))
            return true;
    return false;
}

// The best fit among the submission's programs that the test names, or NULL.
static const char *find_named(const RubricTest *test, const Player *player, Words *texts) {
    const SubmissionType *type = SEAT_KINDS[player->proto].submission;
    Words files = type && player->folder ? folder_files(player->folder) : (Words){0};
    const char *best = NULL;
    int best_fit = FITS_IF_ALONE;
    for (size_t i = 0; i < files.count; i++) {
        int fit = is_named_by(test, files.at[i]) ? type->fit(files.at[i]) : DOES_NOT_FIT;
        best = fit > best_fit ? words_append(texts, files.at[i]) : best;
        best_fit = max(best_fit, fit);
    }
    words_clear(&files);
    return best;
}

bool test_file_choose(const Rubric *rubric, const RubricTest *test, const Player *player,
                      Words *texts, const char **file, Error *why) {
    const char *usual = test->files.count ? program_chosen_file(player) : NULL;
    *file = NULL;
    if (test->files.count == 0 || player->failure || is_named_by(test, usual) ||
        (*file = find_named(test, player, texts)))
        return true;
    bool is_for_another = false;
    for (size_t i = 0; i < rubric->count; i++)
        is_for_another |= is_named_by(&rubric->tests[i], usual);
    if (!is_for_another && words_index(test->files, "*") >= 0)
        return true;
    return fail(why, "not tried: no program has '%s' in its file's name", test->files.at[0]);
}

bool test_file_is_chosen(const Rubric *rubric) {
    for (size_t i = 0; i < rubric->count; i++)
        if (rubric->tests[i].files.count > 0)
            return true;
    return false;
}
