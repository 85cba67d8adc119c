// What the descendants of a process use, as Linux's /proc tells it.
#pragma once

#include <sys/types.h>

#include "protocol/base/base.h"

// Whether the system lists a process's children. If not, nothing is known of descendants.
bool usage_is_known(void);

// Of one process and its threads, on any system that tells.
double usage_own_cpu_ms(pid_t pid);

// With that of the descendants that have ended.
double usage_cpu_ms(pid_t ancestor);

// Processes and threads.
int64_t usage_tasks(pid_t ancestor);

// Whether they hold more than `megabytes` of memory together, or one alone ever has.
bool usage_exceeds(pid_t ancestor, int64_t megabytes);

// Calls `visit` for each child of the process.
void for_each_child(pid_t parent, void (*visit)(pid_t child, void *context), void *context);
