// Tablebase files. They are kept in the user's cache folder and mapped from there, so all engines
// on a machine share one copy. No file is used until its checksum is verified.
#pragma once

#include "engines/core/search/search.h"
#include "protocol/os/mapped_file.h"

// The option TablePath. While it is empty, tables go to $XDG_CACHE_HOME/plywood or
// ~/.cache/plywood.
extern char *table_path;

// Start from {0}.
typedef struct TableFile {
    uint8_t *data; // NULL if there is no table
    size_t size;
    bool is_ready;   // it was built here, or its checksum is right
    size_t verified; // the bytes that `sum` covers so far
    uint64_t sum;

    size_t capacity;  // while it is in private memory
    MappedFile *file; // while it is mapped from a file
    struct TableFile *next_mapped;
} TableFile;

enum { ANY_SIZE = 0 };

// Maps the file and verifies its checksum, until that time or until the search is stopped. The next
// call resumes the work. `name` must change whenever the meaning of the data does. Returns true
// once the table can be used; if the file is missing, foreign or damaged, `data` is left NULL.
bool table_file_load(TableFile *table, const char *name, size_t size, Search *search, double until);

// Memory for a table that is about to be built. Returns false if there is not enough. The table's
// `size` may be lowered later: pages that are never touched cost nothing.
bool table_file_create(TableFile *table, size_t size);

// Writes a table that was built, atomically and read-only. It stays usable whether or not that
// works, and the first failure gets a note.
void table_file_save(TableFile *table, const char *name, Search *search);

void table_file_release(TableFile *table);

// For use between searches. If it returns true, release every table before reading any.
bool table_files_may_have_changed(void);

// Call this before reporting or saving anything that was read from a table. It ends the process
// with an error if a file in use was overwritten or truncated: whatever the engine has worked out
// since may be wrong. Deleting a file, or renaming another over it, does no harm.
void table_files_check(void);
