// What a long `go solve` prints while it works, whichever solver it is.
#pragma once

#include "engines/core/search/search.h"
#include "protocol/server/reply.h"

// What has been said so far in one search. Start from {0}.
typedef struct {
    double written_at;
    bool asked_for_hash, asked_for_tables;
} ProgressLog;

// If one is due, an `info` line with the work done and no score; what is proved; and, once each,
// advice. `elapsed` is in milliseconds from the `go`.
void progress_write(Reply *reply, ProgressLog *log, const Search *search, double elapsed);

void progress_write_proved(Reply *reply, const Search *search);
