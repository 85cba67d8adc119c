#include "protocol/os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "protocol/base/text.h"
#include "protocol/os/windows/system.h"

enum { REPLACE_TRIES = 50, RETRY_MS = 20 };

bool is_stream(const char *path) {
    return path ? path_kind(path) == PATH_DEVICE
                : GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) != FILE_TYPE_DISK;
}

bool has_nothing_to_lose(const char *path) {
    return !path || is_stream(path);
}

FILE *file_open_copy(const char *path, const char *copy) {
    (void)path;
    return fopen(copy, "wx");
}

// An open file cannot be replaced, and a virus scanner opens each new one for a moment.
bool file_replace(const char *path, const char *copy) {
    for (int tries = 1; !MoveFileExA(copy, path, MOVEFILE_REPLACE_EXISTING); tries++) {
        fail_with_errno();
        if (tries == REPLACE_TRIES || (errno != EACCES && errno != EBUSY))
            return false;
        Sleep(RETRY_MS);
    }
    return true;
}

FILE *file_open_to_append(const char *path, bool must_be_new) {
    int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | (must_be_new ? O_EXCL : 0), S_IWRITE);
    FILE *file = fd < 0 ? NULL : fdopen(fd, "a");
    if (file)
        setbuf(file, NULL);
    return file;
}

bool file_truncate(FILE *file, int64_t size) {
    return _chsize_s(fileno(file), size) == 0;
}

// A symbolic link needs Developer Mode.
bool file_link(const char *target, const char *path, bool is_symbolic) {
    enum { WITHOUT_PRIVILEGE = 2 };
    return (is_symbolic ? CreateSymbolicLinkA(path, target, WITHOUT_PRIVILEGE)
                        : CreateHardLinkA(path, target, NULL)) ||
           fail_with_errno();
}

// Here that depends only on the name.
void file_set_runnable(const char *path, bool is_runnable) {
    (void)path, (void)is_runnable;
}

bool file_status(const char *path, FileStatus *status) {
    BY_HANDLE_FILE_INFORMATION found = {0};
    HANDLE file = CreateFileA(path, 0, 0, NULL, OPEN_EXISTING, 0, NULL);
    bool is_file = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found);
    CloseHandle(file);
    FILETIME written = found.ftLastWriteTime;
    *status = (FileStatus){(uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow,
                           (int64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
                           (int64_t)written.dwHighDateTime << 32 | written.dwLowDateTime};
    return is_file;
}
