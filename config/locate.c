#include "config/locate.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *called_as = "";

void locate_init(const char *argv0) {
    called_as = argv0;
}

// Where there is no /proc, a bare name was found by the shell on PATH.
static bool find_program(char program[PATH_MAX]) {
    if (realpath("/proc/self/exe", program))
        return true;
    if (strchr(called_as, '/'))
        return realpath(called_as, program) != NULL;
    for (const char *folder = getenv("PATH"); folder; folder = strchr(folder, ':')) {
        folder += *folder == ':';
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s/%s", (int)strcspn(folder, ":"), folder, called_as);
        if (access(path, X_OK) == 0 && realpath(path, program))
            return true;
    }
    return false;
}

char *locate_beside_program(const char *relative) {
    char program[PATH_MAX], path[PATH_MAX];
    if (!find_program(program))
        return NULL;
    int folder_length = (int)(strrchr(program, '/') - program);
    int length = snprintf(path, sizeof path, "%.*s/%s", folder_length, program, relative);
    return length < (int)sizeof path && access(path, F_OK) == 0 ? strdup(path) : NULL;
}

char *locate_config(const char *name) {
    struct stat status;
    if (strchr(name, '/') || (stat(name, &status) == 0 && !S_ISDIR(status.st_mode)))
        return strdup(name);
    const char *dot = strrchr(name, '.');
    char relative[PATH_MAX];
    snprintf(relative, sizeof relative, "../share/plywood/%s%s", name,
             dot && strcmp(dot, ".ini") == 0 ? "" : ".ini");
    char *shipped = locate_beside_program(relative);
    return shipped ? shipped : strdup(name);
}
