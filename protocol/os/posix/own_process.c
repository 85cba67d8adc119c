#include "protocol/os/own_process.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

// Each engine takes four descriptors, and the usual soft limit is only 1024.
static void allow_more_open_files(void) {
    enum { ENOUGH = 10240 };
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= ENOUGH)
        return;
    limit.rlim_cur = limit.rlim_max < ENOUGH ? limit.rlim_max : ENOUGH;
    setrlimit(RLIMIT_NOFILE, &limit);
}

void prepare_for_children(void) {
    allow_more_open_files();
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
}

void yield_cpu(void) {
    sched_yield();
}

int signal_number(SystemSignal which) {
    return (int[]){SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGCONT}[which];
}

bool signal_is_ignored(SystemSignal which) {
    struct sigaction action;
    return sigaction(signal_number(which), NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}
