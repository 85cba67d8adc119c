// Windows's locks neither merge nor split, and exclude their own process too. So we list ours, and
// lift those in the way before each request.
#include "protocol/os/lock_file.h"

#include <errno.h>
#include <stdlib.h>

#include "protocol/base/base.h"
#include "protocol/os/windows/system.h"

typedef struct {
    LockRange range;
    bool is_shared;
} Lock;

struct FileLocks {
    HANDLE handle;
    Lock *locks;
    size_t count;
};

static OVERLAPPED place_of(LockRange range) {
    return (OVERLAPPED){.Offset = (DWORD)range.start, .OffsetHigh = (DWORD)(range.start >> 32)};
}

static bool lock(HANDLE file, Lock wanted) {
    OVERLAPPED place = place_of(wanted.range);
    DWORD flags = LOCKFILE_FAIL_IMMEDIATELY | (wanted.is_shared ? 0 : LOCKFILE_EXCLUSIVE_LOCK);
    int64_t length = wanted.range.length;
    return LockFileEx(file, flags, 0, (DWORD)length, (DWORD)(length >> 32), &place) ||
           fail_with_errno();
}

static void unlock(HANDLE file, LockRange range) {
    OVERLAPPED place = place_of(range);
    UnlockFileEx(file, 0, (DWORD)range.length, (DWORD)(range.length >> 32), &place);
}

// Unlocks ours that overlap the range, and moves them past the end of the list.
static void lift(FileLocks *file, LockRange range) {
    for (size_t i = file->count; i-- > 0;) {
        Lock own = file->locks[i];
        if (own.range.start >= range.start + range.length ||
            range.start >= own.range.start + own.range.length)
            continue;
        unlock(file->handle, own.range);
        file->locks[i] = file->locks[--file->count];
        file->locks[file->count] = own;
    }
}

// Unless it is granted and kept, all stays as it was.
static bool request(FileLocks *file, Lock wanted, bool keep) {
    size_t count_before = file->count;
    lift(file, wanted.range);
    bool granted = lock(file->handle, wanted);
    if (granted && keep) {
        ARRAY_PUSH(file->locks, file->count) = wanted;
        return true;
    }
    if (granted)
        unlock(file->handle, wanted.range);
    for (; file->count < count_before; file->count++)
        lock(file->handle, file->locks[file->count]);
    return granted;
}

FileLocks *lock_file_open(const char *path) {
    HANDLE handle = CreateFileA(path, GENERIC_READ | GENERIC_WRITE,
                                FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_ALWAYS, 0, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        fail_with_errno();
        return NULL;
    }
    FileLocks *file = allocate(1, sizeof *file);
    file->handle = handle;
    return file;
}

bool lock_file_take(FileLocks *file, LockRange range) {
    return request(file, (Lock){range}, true);
}

bool lock_file_share(FileLocks *file, LockRange range) {
    return request(file, (Lock){range, .is_shared = true}, true);
}

bool lock_file_is_busy(FileLocks *file, LockRange range) {
    return !request(file, (Lock){range}, false);
}

void lock_file_release(FileLocks *file, LockRange range) {
    lift(file, range);
}

void lock_file_close(FileLocks *file) {
    if (!file)
        return;
    CloseHandle(file->handle);
    free(file->locks);
    free(file);
}

// A lock keeps readers out too, so it lies far past the end.
bool lock_whole_file(int fd) {
    return lock(handle_of(fd), (Lock){{1LL << 62, 1}}) || errno != EBUSY;
}
