// A file of JSON lines that only grows, and that processes on many machines share. Every access
// takes a POSIX lock, which also makes NFS show what the others have written.
#pragma once

#include <jansson.h>
#include <sys/types.h>

#include "protocol/base/base.h"

typedef bool (*OnEntry)(void *context, json_t *entry, Error *error);

// Start from {0}.
typedef struct {
    char *path; // NULL while it is closed
    int fd;
    off_t read_to; // the end of the last whole line
    int64_t lines;
    OnEntry on_entry;
    void *context;
} Journal;

// Takes over the path. With a `heading` the journal is opened for writing, and if it is new or
// empty that becomes its first entry.
bool journal_open(Journal *journal, char *path, const json_t *heading, OnEntry on_entry,
                  void *context, Error *error);

// Passes on the entries that have been added since the last call.
bool journal_read(Journal *journal, Error *error);

// Adds an entry, whole or not at all, and reads on to the end of it.
bool journal_append(Journal *journal, const json_t *entry, Error *error);

void journal_close(Journal *journal);
