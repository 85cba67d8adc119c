#include "adapters/arena/entrants.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "adapters/io/file.h"
#include "adapters/io/print.h"

// Not what tools leave behind, such as .DS_Store.
static int is_visible(const struct dirent *entry) {
    const char *name = entry->d_name;
    return *name != '.' && !text_equal(name, "__MACOSX") && !text_equal(name, "__pycache__");
}

// How much of the file's name is the player's; or 0 if it is no submission.
static size_t name_length(const char *path, const char *file, const Proto *form) {
    const char *dot = is_folder(path) ? NULL : strrchr(file, '.');
    bool fits = is_folder(path) ? form != NULL : !form && access(path, X_OK) == 0;
    for (size_t i = 0; dot && form && form->extensions[i]; i++)
        fits |= text_same_name(dot, form->extensions[i]);
    return !fits ? 0 : dot ? (size_t)(dot - file) : strlen(file);
}

static bool has_name(const Pairs *found, const char *name) {
    for (size_t i = 0; i < found->count; i++)
        if (text_equal(found->at[i].name, name))
            return true;
    return false;
}

static void add_entry(const char *folder, const char *file, const Proto *form, Pairs *found) {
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
    if (length > 0)
        pairs_add(found, name, path, "");
    else
        print_warning("%s is left out: it is not %s", path,
                      form ? "a kind of submission that this game takes" : "a program");
    free(name);
    free(path);
}

bool entrants_find(const char *folder, const Proto *form, Pairs *found, Error *error) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0)
        return fail_on_file(error, folder) || fail(error, "entrants: %s", error->text);
    for (int i = 0; i < count; i++) {
        add_entry(folder, entries[i]->d_name, form, found);
        free(entries[i]);
    }
    free(entries);
    return found->count > 0 || fail(error, "entrants: there is no submission in %s", folder);
}
