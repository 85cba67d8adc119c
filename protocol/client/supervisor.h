// Every child runs under a supervisor: a small process that kills it, and all that it has started,
// when its line to us closes. The line closes by itself if we die, so not even `kill -9` leaves
// orphans.
#pragma once

#include "protocol/base/base.h"

// Where a child runs, and what it may use with all its descendants. 0 is no limit.
typedef struct {
    const char *dir; // or NULL for ours
    int64_t memory_mb, most_tasks;
    const char *error_file; // optional: its standard error is added to this file
    bool is_wrapped; // by a program that, like a shell, reports signal N as exit status 128 + N

    // Optional: runs in the new process, while it still has our descriptors.
    void (*after_fork)(void *context);
    void *context;
} Confinement;

// In place of a wait status: the child was killed for passing a limit.
enum { ENDED_BY_MEMORY = -1, ENDED_BY_TASKS = -2 };

// The supervisor first sends an int: the child's pid, or -errno if it could not be started. If the
// child ends, another int follows with its wait status. A byte from us, before the line closes,
// gives the child a moment to exit in good order.
// `streams` become the child's standard input, output and error. Call this just after a fork.
_Noreturn void supervisor_run(char **argv, const Confinement *confinement, const int streams[3],
                              int line);
