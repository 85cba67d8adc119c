// Reads records: JSON objects, one after another. A match writes one to a line.
#pragma once

#include "adapters/core/records/record.h"
#include "config/textfile.h"

typedef enum {
    RECORD_READ,
    RECORD_END,
    RECORD_CUT_OFF, // the file ends inside a record: it is being written, or a write was
                    // interrupted
    RECORD_BAD      // the rest of its line was skipped, so reading can go on
} RecordStatus;

// Sets `*line` to where the record starts. After RECORD_READ the caller owns `*json`; after
// RECORD_BAD the error gives the cause. To follow a growing file, seek back to where this began.
RecordStatus record_next(TextFile *file, json_t **json, int *line, Error *error);

typedef bool (*OnRecord)(void *context, const Record *record, Error *error);

// Reads the rest of the file that `path` names. A cut-off last record is left out with a warning;
// any other bad one is an error. `*end`, if not NULL, is set to the offset after the last record.
// That is for adding to a match's own file, so each record must then have a line of its own.
bool records_read_from(TextFile *file, const char *path, OnRecord on_record, void *context,
                       int64_t *end, Error *error);

// The same for a whole file. "-" is standard input.
bool records_read(const char *path, OnRecord on_record, void *context, Error *error);
