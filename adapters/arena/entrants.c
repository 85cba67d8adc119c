#include "adapters/arena/entrants.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol/base/text.h"

// Not what tools leave behind, such as .DS_Store.
static int is_visible(const struct dirent *entry) {
    const char *name = entry->d_name;
    return *name != '.' && !text_equal(name, "__MACOSX") && !text_equal(name, "__pycache__");
}

// How much of the file's name is the player's; or 0 if it is no submission.
static size_t name_length(const char *path, const char *file, SubmissionForm form) {
    struct stat status;
    bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    const char *dot = is_folder ? NULL : strrchr(file, '.');
    bool fits = form.extensions ? is_folder : !is_folder && access(path, X_OK) == 0;
    for (size_t i = 0; dot && form.extensions && form.extensions[i]; i++)
        fits |= text_same_name(dot, form.extensions[i]);
    return !fits ? 0 : dot ? (size_t)(dot - file) : strlen(file);
}

static bool has_name(const Pairs *found, const char *name) {
    for (size_t i = 0; i < found->count; i++)
        if (text_equal(found->at[i].name, name))
            return true;
    return false;
}

static void add_entry(const char *folder, const char *file, SubmissionForm form, Pairs *found) {
    char *path = text_format("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", file);
    size_t length = name_length(path, file, form);
    char *name = must_exist(strndup(file, length));
    text_make_printable(name);
    // alice.zip may lie beside the folder alice, and two names may differ only in broken bytes.
    for (int copy = 1; length > 0 && has_name(found, name); copy++) {
        free(name);
        name = text_format(copy > 1 ? "%s-%d" : "%s", file, copy);
        text_make_printable(name);
    }
    if (length > 0) {
        pairs_add(found, name, path, "");
    } else {
        text_make_printable(path);
        fprintf(stderr, "warning: %s is left out: it is not %s\n", path,
                form.extensions ? "a kind of submission that this game takes" : "a program");
    }
    free(name);
    free(path);
}

bool entrants_find(const char *folder, SubmissionForm form, Pairs *found, Error *error) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0)
        return fail(error, "entrants: %s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        add_entry(folder, entries[i]->d_name, form, found);
        free(entries[i]);
    }
    free(entries);
    return found->count > 0 || fail(error, "entrants: there is no submission in %s", folder);
}
