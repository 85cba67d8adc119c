// --concurrency: copies of this process, which then work as separately started ones would.
#pragma once

#include <sys/types.h>

#include "protocol/base/base.h"

// Start from {0}.
typedef struct {
    pid_t leader; // in a copy, the process that made it; else 0
    pid_t *copies;
    size_t count;
} Crew;

// Returns in `size` processes. No engine may be running.
bool crew_fork(Crew *crew, int64_t size, Error *error);

// Whether this is a copy whose leader has been killed.
bool crew_is_abandoned(const Crew *crew);

// Waits for the copies, after asking them to end if `at_once` is set. Returns whether all did well.
bool crew_join(Crew *crew, bool at_once);
