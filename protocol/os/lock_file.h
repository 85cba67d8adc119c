// Locks on ranges of a file, shared by all the machines that see it. The system drops them when
// their process ends. No call waits. A process must not rely on them to exclude itself.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct FileLocks FileLocks;

typedef struct {
    int64_t start, length; // it may lie past the end of the file
} LockRange;

// Makes the file if it is missing. This and the next two set errno when they fail.
FileLocks *lock_file_open(const char *path);

bool lock_file_take(FileLocks *file, LockRange range);
bool lock_file_share(FileLocks *file, LockRange range);

// Whether another process has taken or shares any of the range.
bool lock_file_is_busy(FileLocks *file, LockRange range);

// Drops this process's locks within the range.
void lock_file_release(FileLocks *file, LockRange range);

// Accepts NULL.
void lock_file_close(FileLocks *file);

// Locks an open file until it is closed. Returns false only if another has it locked.
bool lock_whole_file(int fd);
