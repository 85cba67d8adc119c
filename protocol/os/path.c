#include "protocol/os/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "protocol/base/text.h"

bool folder_remove(const char *path) {
    return rmdir(path) == 0;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool folder_names_if(const char *folder, bool (*is_wanted)(const char *name), Words *names,
                     Error *error) {
    DIR *entries = opendir(folder);
    if (!entries)
        return fail_on_file(error, folder);
    size_t first = names->count;
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (is_wanted(entry->d_name))
            words_append(names, entry->d_name);
    closedir(entries);
    if (names->count > first)
        qsort(names->at + first, names->count - first, sizeof *names->at, compare_names);
    return true;
}

// It goes on after a failure, since a path may start with what is no folder, such as \\server.
bool path_make_parents(const char *path, Error *error) {
    char *copy = text_copy(path);
    bool ok = true;
    for (char *end = copy; *end && (end = strpbrk(end + 1, FOLDER_SEPARATORS)); *end = '/') {
        *end = '\0';
        if (folder_make(copy) || errno == EEXIST || is_folder(copy))
            ok = true;
        else if (ok)
            ok = fail_on_file(error, copy);
    }
    free(copy);
    return ok;
}
