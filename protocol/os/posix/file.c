#include "protocol/os/file.h"

#include <sys/stat.h>
#include <unistd.h>

#include "protocol/base/text.h"

bool is_stream(const char *path) {
    struct stat status;
    return stat(path ? path : "/dev/stdout", &status) == 0 &&
           (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode));
}

// Standard output may be a plain file, but then the shell has opened it.
bool has_nothing_to_lose(const char *path) {
    return !path || is_stream(path) || text_after(path, "/dev/std") || text_after(path, "/dev/fd/");
}

FILE *file_open_copy(const char *path, const char *copy) {
    FILE *out = fopen(copy, "wx");
    struct stat status;
    if (out && stat(path, &status) == 0)
        fchmod(fileno(out), status.st_mode & 0777);
    return out;
}

bool file_replace(const char *path, const char *copy) {
    return rename(copy, path) == 0;
}

FILE *file_open_to_append(const char *path, bool must_be_new) {
    FILE *file = fopen(path, must_be_new ? "axe" : "ae");
    if (file)
        setbuf(file, NULL);
    return file;
}

bool file_truncate(FILE *file, int64_t size) {
    return ftruncate(fileno(file), size) == 0;
}

bool file_link(const char *target, const char *path, bool is_symbolic) {
    return (is_symbolic ? symlink : link)(target, path) == 0;
}

void file_set_runnable(const char *path, bool is_runnable) {
    chmod(path, is_runnable ? 0755 : 0644);
}

bool file_status(const char *path, FileStatus *status) {
    struct stat found = {0};
    bool is_file = stat(path, &found) == 0 && S_ISREG(found.st_mode);
    *status = (FileStatus){found.st_ino, found.st_size, found.st_mtime};
    return is_file;
}
