// Files of records, one to a line. A game is written whole or not at all, as soon as it ends.
#pragma once

#include <sys/types.h>

#include "adapters/records/record.h"

typedef bool (*OnRecord)(void *context, const Record *record, Error *error);

// A cut-off last line is skipped with a warning; any other bad line is an error.
bool records_read(const char *path, OnRecord on_record, void *context, Error *error);

// A pipe or a device can be written to, and has nothing to lose.
bool is_stream(const char *path);

typedef struct {
    const char *path; // NULL: nothing is written
    bool resume;
    int fd;
    bool is_open;
} RecordFile;

// Fails if the file exists and is not to be resumed. Call it before any work is done.
bool record_file_check(const RecordFile *file, Error *error);

// Creates or reopens the file, and locks it. The records already there go to `on_record`, and the
// file is left untouched if that refuses one.
bool record_file_open(RecordFile *file, OnRecord on_record, void *context, Error *error);

bool record_file_append(RecordFile *file, const json_t *record, Error *error);
void record_file_close(RecordFile *file);
