#include "protocol/os/draft_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol/base/text.h"

struct DraftFile {
    int fd;
    char *path, *draft_path;
    bool owns_draft;
};

static void make_folders(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
}

// Comparing the inodes catches a writer that renamed the draft just before we got the lock.
static bool lock(DraftFile *draft) {
    struct stat opened, named;
    draft->owns_draft = flock(draft->fd, LOCK_EX | LOCK_NB) == 0 &&
                        fstat(draft->fd, &opened) == 0 && stat(draft->draft_path, &named) == 0 &&
                        opened.st_ino == named.st_ino;
    errno = EBUSY;
    return draft->owns_draft;
}

DraftFile *draft_file_open(const char *path) {
    DraftFile *draft = allocate(1, sizeof *draft);
    draft->path = text_copy(path);
    draft->draft_path = text_format("%s.part", path);
    make_folders(draft->path);
    draft->fd = open(draft->draft_path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (draft->fd >= 0 && lock(draft) && ftruncate(draft->fd, 0) == 0)
        return draft;
    int cause = errno;
    draft_file_close(draft);
    errno = cause;
    return NULL;
}

bool draft_file_write(DraftFile *draft, const void *bytes, size_t length, size_t offset) {
    errno = ENOSPC; // the cause of a short write
    return pwrite(draft->fd, bytes, length, (off_t)offset) == (ssize_t)length;
}

bool draft_file_publish(DraftFile *draft) {
    struct stat status;
    if (fstat(draft->fd, &status) != 0 || rename(draft->draft_path, draft->path) != 0)
        return false;
    draft->owns_draft = false;
    fchmod(draft->fd, status.st_mode & 0444);
    return true;
}

void draft_file_close(DraftFile *draft) {
    if (draft->owns_draft)
        unlink(draft->draft_path);
    if (draft->fd >= 0)
        close(draft->fd);
    free(draft->path);
    free(draft->draft_path);
    free(draft);
}
