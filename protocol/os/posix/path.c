#include "protocol/os/path.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol/base/text.h"

PathKind path_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return PATH_MISSING;
    return S_ISREG(status.st_mode)   ? PATH_FILE
           : S_ISDIR(status.st_mode) ? PATH_FOLDER
                                     : PATH_DEVICE;
}

bool is_real_folder(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_allows(const char *path, Permission permission) {
    return access(path, (int[]){R_OK, W_OK, X_OK}[permission]) == 0;
}

bool folder_make(const char *path) {
    return mkdir(path, 0777) == 0;
}

char *path_resolve(const char *path) {
    return realpath(path, NULL);
}

bool folder_names_if(const char *folder, bool (*is_wanted)(const char *name), Words *names,
                     Error *error) {
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return fail_on_file(error, folder);
    for (int i = 0; i < count; i++) {
        if (is_wanted(entries[i]->d_name))
            words_append(names, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool path_has_folder(const char *path) {
    return strchr(path, '/') != NULL;
}

bool path_make_parents(const char *path, Error *error) {
    char *copy = text_copy(path);
    bool ok = true;
    for (char *slash = copy; ok && *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        ok = folder_make(copy) || errno == EEXIST || fail_on_file(error, copy);
    }
    free(copy);
    return ok;
}

char *program_find(const char *name) {
    if (path_has_folder(name))
        return realpath(name, NULL);
    for (const char *folder = getenv("PATH"); folder; folder = strchr(folder, ':')) {
        folder += *folder == ':';
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s/%s", (int)strcspn(folder, ":"), folder, name);
        if (access(path, X_OK) == 0 && path_kind(path) == PATH_FILE)
            return realpath(path, NULL);
    }
    return NULL;
}

char *program_folder(const char *argv0) {
    char *program = realpath("/proc/self/exe", NULL);
    if (!program)
        program = program_find(argv0);
    if (program)
        *strrchr(program, '/') = '\0';
    return program;
}
