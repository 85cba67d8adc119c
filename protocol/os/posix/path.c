#include "protocol/os/path.h"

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

bool path_has_folder(const char *path) {
    return strchr(path, '/') != NULL;
}

bool path_make_parents(const char *path, Error *error) {
    char *copy = text_copy(path);
    bool ok = true;
    for (char *slash = copy; ok && *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        ok = mkdir(copy, 0777) == 0 || errno == EEXIST || fail_on_file(error, copy);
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
