#include "adapters/commands/grade/test_file.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/files/path.h"
#include "adapters/core/submissions/program.h"
#include "config/textfile.h"
#include "protocol/base/text.h"

static bool has_word(const RubricTest *test, const char *text) {
    for (size_t i = 0; i < test->files.count; i++)
        if (strcasestr(text, test->files.at[i]))
            return true;
    return false;
}

static bool is_named_by(const RubricTest *test, const char *path) {
    return path && has_word(test, path_name(path));
}

// Whether a class or function in its usual file has one of the test's words in its name.
static bool is_defined_by(const RubricTest *test, const Player *player) {
    Words lines = {0};
    bool found = false;
    const char *file = player->folder ? program_chosen_file(player) : NULL;
    char *path = file ? text_format("%s/%s", player->folder, file) : NULL;
    if (path)
        textfile_lines(path, &lines, &(Error){0});
    free(path);
    for (size_t i = 0; i < lines.count && !found; i++) {
        char *line = lines.at[i] + strspn(lines.at[i], " \t");
        line[strcspn(line, "(:")] = '\0';
        found = (text_after(line, "class ") || text_after(line, "def ")) && has_word(test, line);
    }
    words_clear(&lines);
    return found;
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
    bool is_named = false, plays_duels = false; // and so need not find a cheapest route
    for (size_t i = 0; i < rubric->count; i++) {
        is_named |= is_named_by(&rubric->tests[i], usual);
        plays_duels |=
            rubric->tests[i].kind == TEST_SEARCH && is_defined_by(&rubric->tests[i], player);
    }
    if (!is_named &&
        (plays_duels ? is_defined_by(test, player) : words_index(test->files, "*") >= 0))
        return true;
    return fail(why, "not tried: no program has '%s' in its file's name", test->files.at[0]);
}

bool test_file_is_chosen(const Rubric *rubric) {
    for (size_t i = 0; i < rubric->count; i++)
        if (rubric->tests[i].files.count > 0)
            return true;
    return false;
}
