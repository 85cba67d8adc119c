#include "config/locate.h"

#include <stdlib.h>

#include "protocol/base/text.h"
#include "protocol/os/path.h"

static const char *called_as = "";

void locate_init(const char *argv0) {
    called_as = argv0;
}

char *locate_beside_program(const char *relative) {
    char *folder = program_folder(called_as);
    char *path = folder ? text_format("%s/%s", folder, relative) : NULL;
    free(folder);
    if (path && path_kind(path) != PATH_MISSING)
        return path;
    free(path);
    return NULL;
}

char *locate_program(const char *name) {
    char *file = text_format("%s" PROGRAM_EXTENSION, name), *path = locate_beside_program(file);
    free(file);
    return path ? path : locate_beside_program(name);
}

// On Windows, `pip install --user` puts the programs one folder deeper than the data.
char *locate_shipped(const char *name) {
    char *further = text_format("../../share/plywood%s%s", *name ? "/" : "", name);
    char *path = locate_beside_program(text_after(further, "../"));
    if (!path)
        path = locate_beside_program(further);
    free(further);
    return path;
}
