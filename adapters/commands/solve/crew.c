#include "adapters/commands/solve/crew.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "adapters/core/io/loop.h"
#include "protocol/client/process.h"

// An event loop cannot be shared, so it is closed first, and each process makes its own.
bool crew_fork(Crew *crew, int64_t size, Error *error) {
    if (size == 1)
        return true;
    if (loop_interrupted())
        return fail(error, "interrupted");
    loop_close();
    process_wait_for_all();
    fflush(NULL);
    pid_t leader = getpid();
    while ((int64_t)crew->count + 1 < size) {
        pid_t pid = fork();
        if (pid < 0)
            return fail_on_file(error, "fork");
        if (pid == 0) {
            free(crew->copies);
            *crew = (Crew){leader};
            break;
        }
        ARRAY_PUSH(crew->copies, crew->count) = pid;
    }
    return true;
}

bool crew_is_abandoned(const Crew *crew) {
    return crew->leader && getppid() != crew->leader;
}

bool crew_join(Crew *crew, bool at_once) {
    bool ok = true;
    for (size_t i = 0; at_once && i < crew->count; i++)
        kill(crew->copies[i], SIGTERM);
    for (size_t i = 0; i < crew->count; i++) {
        int status = 0;
        while (waitpid(crew->copies[i], &status, 0) < 0 && errno == EINTR)
            continue;
        ok &= status == 0;
    }
    free(crew->copies);
    *crew = (Crew){crew->leader};
    return ok;
}
