#include "protocol/os/draft_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol/base/text.h"
#include "protocol/os/pages.h"
#include "protocol/os/path.h"

// Comparing the inodes catches a writer that renamed the draft just before we got the lock.
static bool lock(int fd, const char *draft, struct stat *opened) {
    struct stat named;
    bool is_ours = flock(fd, LOCK_EX | LOCK_NB) == 0 && fstat(fd, opened) == 0 &&
                   stat(draft, &named) == 0 && opened->st_ino == named.st_ino;
    errno = EBUSY;
    return is_ours;
}

// A file that is written in huge pages may be mapped in them, which makes random reads faster.
static bool write_pieces(int fd, const char *bytes, size_t size, bool (*may_go_on)(void *context),
                         void *context) {
    for (size_t start = 0; start < size; start += HUGE_PAGE) {
        ssize_t length = (ssize_t)min64((int64_t)(size - start), HUGE_PAGE);
        bool goes_on = may_go_on(context);
        errno = goes_on ? ENOSPC : ECANCELED; // a short write sets no cause of its own
        if (!goes_on || write(fd, bytes + start, (size_t)length) != length)
            return false;
    }
    return true;
}

bool draft_file_publish(const char *path, const void *bytes, size_t size,
                        bool (*may_go_on)(void *context), void *context) {
    path_make_parents(path, &(Error){0});
    char *draft = text_format("%s.part", path);
    int fd = open(draft, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    struct stat status;
    bool is_ours = fd >= 0 && lock(fd, draft, &status);
    bool ok = is_ours && ftruncate(fd, 0) == 0 &&
              write_pieces(fd, bytes, size, may_go_on, context) && rename(draft, path) == 0;
    int cause = errno;
    if (ok)
        fchmod(fd, status.st_mode & 0444);
    else if (is_ours)
        unlink(draft);
    if (fd >= 0)
        close(fd);
    free(draft);
    errno = cause;
    return ok;
}
