#include "config/locate.h"

#include <stdlib.h>
#include <string.h>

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

char *locate_config(const char *name) {
    PathKind kind = path_kind(name);
    if (path_has_folder(name) || kind == PATH_FILE || kind == PATH_DEVICE)
        return text_copy(name);
    const char *dot = strrchr(name, '.');
    char *relative =
        text_format("../share/plywood/%s%s", name, dot && text_equal(dot, ".ini") ? "" : ".ini");
    char *shipped = locate_beside_program(relative);
    free(relative);
    return shipped ? shipped : text_copy(name);
}
