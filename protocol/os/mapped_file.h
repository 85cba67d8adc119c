// A file mapped read-only into memory, so that every process that maps it shares one copy.
//
// Another program can write to the file meanwhile, and the memory then changes under its reader.
// So ask `mapped_file_change` before trusting anything that was computed from it. If such a change
// makes the reader crash first, the process ends as in `mapped_file_abort`.
#pragma once

#include <stddef.h>

typedef struct MappedFile MappedFile;

// NULL if the file is missing, empty or unreadable.
MappedFile *mapped_file_open(const char *path, void **bytes, size_t *size);
void mapped_file_close(MappedFile *file);

typedef enum {
    FILE_UNCHANGED, // deleting it, or renaming another over it, leaves the memory as it is
    FILE_TOUCHED,   // since the last call: a `chmod`, say, or a write whose date was then set back
    FILE_WRITTEN,   // since it was opened
} FileChange;

FileChange mapped_file_change(MappedFile *file);

// Says on standard error that the file changed while in use, and ends the process at once.
_Noreturn void mapped_file_abort(const MappedFile *file);
