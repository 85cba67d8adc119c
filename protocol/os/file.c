#include "protocol/os/file.h"

#include <stdlib.h>

#include "protocol/base/text.h"
#include "protocol/os/entropy.h"

// A plain file is replaced by renaming a finished copy over it, so a failure leaves it as it was.
// A pipe, a device or a link is written in place.
bool file_write(const char *path, const char *text, bool replace, Error *error) {
    if (!path)
        return (fputs(text, stdout) >= 0 && fflush(stdout) == 0) ||
               fail_on_file(error, "standard output");
    bool in_place = is_stream(path) || (replace && (is_link(path) || is_folder(path)));
    bool by_copy = replace && !in_place && path_exists(path);
    char *target =
        by_copy ? text_format("%s.%08x.tmp", path, (unsigned)entropy()) : text_copy(path);
    FILE *out = by_copy ? file_open_copy(path, target) : fopen(path, in_place ? "w" : "wx");
    bool written = out && fputs(text, out) >= 0;
    bool ok = (out && fclose(out) == 0 && written && (!by_copy || file_replace(path, target))) ||
              fail_on_file(error, path);
    if (!ok && out && !in_place)
        remove(target);
    free(target);
    return ok;
}
