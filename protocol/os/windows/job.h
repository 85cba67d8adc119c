// A job object holds a process and all its descendants. Windows ends them if we end.
#pragma once

#include "protocol/base/base.h"
#include "protocol/os/windows/system.h"

// A listing ends at this size.
enum { LARGEST_JOB = 600 };

// Processes, each with an open handle.
typedef struct {
    HANDLE at[LARGEST_JOB];
    int count;
} Members;

// NULL on failure.
HANDLE job_new(void);

// Of all that have ever been in it, in steps of 16 ms.
double job_cpu_ms(HANDLE job);

// Changes when a process starts or ends.
uint64_t job_generation(HANDLE job);

// Whether they hold more than `megabytes` of memory together, or one alone ever has.
bool job_exceeds(HANDLE job, int64_t megabytes);

// The first adds to `paused` those that it has stopped. The second lets them go on.
void job_pause(HANDLE job, Members *paused);
void job_resume(Members *paused);

// Kills them all, and waits until they have let go of their files.
void job_kill(HANDLE job);
