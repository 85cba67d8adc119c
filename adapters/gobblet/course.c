#include "adapters/gobblet/course.h"

#include <string.h>
#include <strings.h>

#include "adapters/core/io/files/path.h"
#include "adapters/core/submissions/program.h"

static bool is_called(const char *path, const char *stem) {
    const char *name = path_name(path), *extension = path_extension(path);
    size_t length = strlen(stem);
    return strncasecmp(name, stem, length) == 0 && name[length] == *extension;
}

// Among several files, the one that starts the client: by its name, or else by its main function.
static int fit(const char *path) {
    if (!path_has_extension(path, LANGUAGE_EXTENSIONS) && !is_executable(path))
        return DOES_NOT_FIT;
    if (is_called(path, "run"))
        return FITS + 3;
    if (is_called(path, "main") || is_called(path, "client"))
        return FITS + 2;
    return FITS + file_has_line(path, "(void|int) +main *\\(|__main__");
}

const SubmissionType GOBBLET_SUBMISSION = {"client",
                                           LANGUAGE_EXTENSIONS,
                                           fit,
                                           language_command,
                                           .takes_executables = true,
                                           .movetime = GOBBLET_MOVE_MS,
                                           .packages = "default-jdk-headless g++ nodejs ruby perl"};
