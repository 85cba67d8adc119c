#include "protocol/os/path.h"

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

bool is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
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

bool path_is_absolute(const char *path) {
    return *path == '/';
}

void path_make_legal(char *path) {
    (void)path;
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

const char *home_folder(void) {
    const char *home = getenv("HOME");
    return home && *home ? home : NULL;
}

char *cache_folder(void) {
    const char *chosen = getenv("XDG_CACHE_HOME"), *home = home_folder();
    if (chosen && path_is_absolute(chosen))
        return text_copy(chosen);
    return home ? text_format("%s/.cache", home) : NULL;
}
