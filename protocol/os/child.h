// A child program together with all that it starts: they are limited, measured and ended as one.
// None of them outlives us.
#pragma once

#include "protocol/base/base.h"

typedef struct Child Child;

// Where a child runs, and what it may use with all its descendants. 0 is no limit.
typedef struct {
    const char *dir; // or NULL for ours
    int64_t memory_mb, most_tasks;
    const char *error_file; // optional: its standard error is added to this file
    bool is_wrapped;        // it is the sandbox, and the program runs inside
} Confinement;

// Descriptors that an event loop can watch. The first three are the caller's to close.
typedef struct {
    int input, output, errors;
    int ending; // becomes readable when the child has ended
} ChildStreams;

// `argv` ends with NULL. On failure this returns NULL, and the error is the bare cause.
Child *child_start(char **argv, const Confinement *confinement, ChildStreams *streams,
                   Error *error);

typedef struct {
    enum { END_UNKNOWN, END_BY_ITSELF, END_BY_MEMORY, END_BY_TASKS } cause;
    Error how; // of END_BY_ITSELF, as in "exited with status 1"
} Ending;

// Call this once `ending` is readable.
Ending child_ending(Child *child);

// Whether this system can limit a child's memory and tasks.
bool child_can_be_limited(void);

bool child_tells_cpu_time(void);
bool child_tells_if_runnable(void);

// 0 where the system does not tell.
double child_cpu_ms(Child *child);

// A look at all its processes, which costs more than child_cpu_ms.
typedef struct {
    double cpu_ms;
    bool is_runnable; // a thread has a CPU or waits for one; false where the system does not tell
    uint64_t members; // changes when a process starts or ends
} Activity;

Activity child_activity(Child *child);

// Holds all its threads still, or lets them go on.
void child_pause(Child *child, bool paused);

// A socket that listens at 127.0.0.1 in a sandboxed child's own network; or -1.
int child_listen(Child *child, int port, Error *error);

// Kills it, at once or after half a second to exit, and frees it.
void child_stop(Child *child, bool gently);

// Waits until every stopped child has gone.
void child_wait_for_all(void);
