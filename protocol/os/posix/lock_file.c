// POSIX record locks, which NFS has too.
#include "protocol/os/lock_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "protocol/base/base.h"

struct FileLocks {
    int fd;
};

static struct flock request(LockRange range, short type) {
    return (struct flock){.l_type = type, .l_start = range.start, .l_len = range.length};
}

static bool set_lock(FileLocks *file, LockRange range, short type) {
    struct flock lock = request(range, type);
    return fcntl(file->fd, F_SETLK, &lock) == 0;
}

FileLocks *lock_file_open(const char *path) {
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0)
        return NULL;
    FileLocks *file = allocate(1, sizeof *file);
    file->fd = fd;
    return file;
}

bool lock_file_take(FileLocks *file, LockRange range) {
    return set_lock(file, range, F_WRLCK);
}

bool lock_file_share(FileLocks *file, LockRange range) {
    return set_lock(file, range, F_RDLCK);
}

bool lock_file_is_busy(FileLocks *file, LockRange range) {
    struct flock lock = request(range, F_WRLCK);
    return fcntl(file->fd, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

void lock_file_release(FileLocks *file, LockRange range) {
    set_lock(file, range, F_UNLCK);
}

void lock_file_close(FileLocks *file) {
    if (file)
        close(file->fd);
    free(file);
}

bool lock_whole_file(int fd) {
    return flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}
