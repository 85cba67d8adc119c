// Tablebase files. They are kept in the user's cache folder and mapped from there, so all engines
// on a machine share one copy. No file is used until its checksum is verified.
#pragma once

#include <time.h>

#include "protocol/base/base.h"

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

    // While it is mapped from a file:
    int fd;
    struct timespec modified;
    struct TableFile *next_mapped;
} TableFile;

// Called between short pieces of a long job, which is dropped if it returns false.
typedef struct {
    bool (*may_go_on)(void *context);
    void *context;
} Pacer;

enum { ANY_SIZE = 0 };

// Maps and verifies the file, going on from where an earlier call was stopped. `name` must change
// whenever the meaning of the data does. Returns true once the table can be used; if the file is
// missing, foreign or damaged, `data` is left NULL.
bool table_file_load(TableFile *table, const char *name, size_t size, Pacer pacer);

// Memory for a table that is about to be built. Returns false if there is not enough.
bool table_file_create(TableFile *table, size_t size);

// Gives back the end of that memory, if the table has turned out smaller.
void table_file_shrink(TableFile *table, size_t size);

// Writes a table that was built, atomically and read-only. It stays usable whether or not that
// works.
bool table_file_save(TableFile *table, const char *name, Pacer pacer, Error *error);

void table_file_release(TableFile *table);

// Whether a file was overwritten or truncated while it was mapped, so that its data may be wrong.
// Deleting a file, or renaming another over it, does no harm.
bool table_files_were_changed(void);
