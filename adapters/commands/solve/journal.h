// A file of JSON lines that only grows, and that processes on many machines share. Readers take no
// lock, and a writer's claim runs out, so a frozen process cannot stop the others. The file is
// opened anew for each access, which makes NFS show what the others have written.
#pragma once

#include <jansson.h>

#include "adapters/commands/solve/claims.h"

typedef bool (*OnEntry)(void *context, json_t *entry, Error *error);

// Fill in the first four.
typedef struct {
    char *path;
    OnEntry on_entry;
    void *context;
    double end_at; // by now_ms: after this it does not wait for another writer

    FileLocks *claims; // or NULL, if it is only read
    int64_t read_to;   // the end of the last whole line
    int64_t lines;
    bool has_cut_line; // something follows it
} Journal;

// Passes on the entries that have been added since the last call.
bool journal_read(Journal *journal, Error *error);

// Opens the folder's claims, makes the file if need be, with this as its first entry, and reads it.
bool journal_begin(Journal *journal, const char *folder, const json_t *heading, Error *error);

// Adds an entry, whole or not at all, and reads on to the end of it.
bool journal_append(Journal *journal, const json_t *entry, Error *error);
