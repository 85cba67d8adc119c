#include "adapters/core/io/files/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol/base/text.h"
#include "protocol/os/path.h"

bool is_stream(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode));
}

bool is_folder(const char *path) {
    return path_kind(path) == PATH_FOLDER;
}

// A plain file is replaced by renaming a finished copy over it, so a failure leaves it as it was.
// A pipe, a device or a link is written in place.
bool file_write(const char *path, const char *text, bool replace, Error *error) {
    if (!path)
        return (fputs(text, stdout) >= 0 && fflush(stdout) == 0) ||
               fail_on_file(error, "standard output");
    struct stat status;
    bool by_copy = replace && lstat(path, &status) == 0 && S_ISREG(status.st_mode);
    bool in_place = !by_copy && (is_stream(path) || (replace && lstat(path, &status) == 0));
    char *target = by_copy ? text_format("%s.%ld.tmp", path, (long)getpid()) : text_copy(path);
    FILE *out = fopen(target, in_place ? "w" : "wx");
    if (out && by_copy)
        fchmod(fileno(out), status.st_mode & 0777);
    bool written = out && fputs(text, out) >= 0;
    bool ok = (out && fclose(out) == 0 && written && (!by_copy || rename(target, path) == 0)) ||
              fail_on_file(error, path);
    if (!ok && out && !in_place)
        unlink(target);
    free(target);
    return ok;
}
