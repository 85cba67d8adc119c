// Every child runs under a supervisor: a small process that kills it, and all that it has started,
// when its line to us closes. The line closes by itself if we die, so not even `kill -9` leaves
// orphans.
#pragma once

#include "protocol/os/child.h"

// In place of a wait status: the child was killed for passing a limit.
enum { KILLED_FOR_MEMORY = -1, KILLED_FOR_TASKS = -2 };

// The supervisor first sends an int: the child's pid, or -errno if it could not be started. If the
// child ends, another int follows with its wait status. A byte from us, before the line closes,
// gives the child a moment to exit in good order.
// `streams` become the child's standard input, output and error. Call this just after a fork.
_Noreturn void supervisor_run(char **argv, const Confinement *confinement, const int streams[3],
                              int line);
