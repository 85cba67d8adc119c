// The file that a match writes. Each game is added whole or not at all, as soon as it ends.
#pragma once

#include "adapters/core/records/record_reader.h"
#include "protocol/os/file.h"

typedef struct {
    const char *path; // NULL: nothing is written
    bool resume;
    FILE *stream;    // NULL unless it is open
    int64_t old_end; // where the records that were already there end
    bool has_tail;   // what follows them has not been dropped yet
    char *converted; // those records in UTF-8, if the file held them in UTF-16
} RecordFile;

// Fails if the file exists and is not to be resumed. Call it before any work is done.
bool record_file_check(const RecordFile *file, Error *error);

// Creates or reopens the file, and locks it. The records already there go to `on_record`, and the
// file is left untouched until a record is added.
bool record_file_open(RecordFile *file, OnRecord on_record, void *context, Error *error);

bool record_file_append(RecordFile *file, const json_t *record, Error *error);
void record_file_close(RecordFile *file);
