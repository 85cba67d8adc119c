// A page has no files, and without special headers from its server it has no threads.
#include <errno.h>
#include <stdlib.h>

#include "protocol/os/draft_file.h"
#include "protocol/os/mapped_file.h"
#include "protocol/os/path.h"
#include "protocol/os/thread.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

bool thread_start(Thread *thread, size_t stack_size, void *(*run)(void *), void *argument) {
    return false;
}

PathKind path_kind(const char *path) {
    return PATH_MISSING;
}

bool path_is_absolute(const char *path) {
    return false;
}

const char *home_folder(void) {
    return NULL;
}

char *cache_folder(void) {
    return NULL;
}

char *program_folder(const char *argv0) {
    return NULL;
}

MappedFile *mapped_file_open(const char *path, void **bytes, size_t *size) {
    return NULL;
}

bool draft_file_publish(const char *path, const void *bytes, size_t size,
                        bool (*may_go_on)(void *context), void *context) {
    errno = EROFS;
    return false;
}

// The rest take a file that has been opened.

void mapped_file_close(MappedFile *file) {
    abort();
}

FileChange mapped_file_change(MappedFile *file) {
    abort();
}

void mapped_file_abort(const MappedFile *file) {
    abort();
}
// NOLINTEND(misc-unused-parameters)
