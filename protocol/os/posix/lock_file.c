// POSIX record locks, which NFS has too.
#include "protocol/os/lock_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>

static struct flock request(LockRange range, short type) {
    return (struct flock){.l_type = type, .l_start = range.start, .l_len = range.length};
}

static bool set_lock(LockFile *file, LockRange range, short type) {
    struct flock lock = request(range, type);
    return fcntl(fileno(file), F_SETLK, &lock) == 0;
}

LockFile *lock_file_open(const char *path) {
    return fopen(path, "a+e");
}

bool lock_file_take(LockFile *file, LockRange range) {
    return set_lock(file, range, F_WRLCK);
}

bool lock_file_share(LockFile *file, LockRange range) {
    return set_lock(file, range, F_RDLCK);
}

bool lock_file_is_busy(LockFile *file, LockRange range) {
    struct flock lock = request(range, F_WRLCK);
    return fcntl(fileno(file), F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

void lock_file_release(LockFile *file, LockRange range) {
    set_lock(file, range, F_UNLCK);
}

void lock_file_close(LockFile *file) {
    if (file)
        fclose(file);
}

bool lock_whole_file(int fd) {
    return flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}
