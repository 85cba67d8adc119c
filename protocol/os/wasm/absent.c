// A page has no files, and without special headers from its server it has no threads.
#include <errno.h>
#include <stdlib.h>

#include "protocol/os/draft_file.h"
#include "protocol/os/mapped_file.h"
#include "protocol/os/path.h"
#include "protocol/os/thread.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

bool thread_start(Thread *thread, size_t stack_size, void *(*run)(void *), void *argument) {
    return false;
}

PathKind path_kind(const char *path) {
    return PATH_MISSING;
}

MappedFile *mapped_file_open(const char *path) {
    return NULL;
}

DraftFile *draft_file_open(const char *path) {
    errno = EROFS;
    return NULL;
}

// The rest take a file that has been opened.

void mapped_file_close(MappedFile *file) {
    abort();
}

const void *mapped_file_bytes(const MappedFile *file) {
    abort();
}

size_t mapped_file_size(const MappedFile *file) {
    abort();
}

FileChange mapped_file_change(MappedFile *file) {
    abort();
}

void mapped_file_abort(const MappedFile *file) {
    abort();
}

bool draft_file_write(DraftFile *draft, const void *bytes, size_t length, size_t offset) {
    abort();
}

bool draft_file_publish(DraftFile *draft) {
    abort();
}

void draft_file_close(DraftFile *draft) {
    abort();
}
