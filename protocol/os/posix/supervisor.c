#include "protocol/os/posix/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "protocol/os/posix/process_tree.h"

enum { LINE = 3, GRACE_NS = 500000000, LIMIT_CHECK_NS = 25000000 };

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};

static void set_signals(void (*action)(int)) {
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++)
        signal(SIGNALS[i], action);
}

static void send_number(int fd, int number) {
    if (write(fd, &number, sizeof number) < 0)
        return; // nobody is left to tell
}

// The supervisor must not hold other children's pipes open, nor our sockets and files.
static void keep_only(const int streams[3], int line) {
    for (int fd = 0; fd < 3; fd++)
        dup2(streams[fd], fd);
    dup2(line, LINE);
    fcntl(LINE, F_SETFD, FD_CLOEXEC);
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 34)
    closefrom(LINE + 1);
#else
    for (int fd = LINE + 1; fd < sysconf(_SC_OPEN_MAX) && fd < 65536; fd++)
        close(fd);
#endif
}

static _Noreturn void exec_child(char **argv, int error_pipe, const sigset_t *unblocked) {
    setpgid(0, 0);
    set_signals(SIG_DFL); // an ignored signal would stay ignored across exec
    sigprocmask(SIG_SETMASK, unblocked, NULL);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    execvp(argv[0], argv);
    send_number(error_pipe, errno);
    _exit(127);
}

// Returns the child's pid, or -errno. A failed exec writes its errno to the pipe; a successful
// one just closes it.
static pid_t start_child(char **argv, const sigset_t *unblocked) {
    int errors[2], error;
    if (pipe(errors) != 0)
        return -errno;
    fcntl(errors[0], F_SETFD, FD_CLOEXEC);
    fcntl(errors[1], F_SETFD, FD_CLOEXEC);
    pid_t child = fork();
    if (child < 0)
        return -errno;
    if (child == 0)
        exec_child(argv, errors[1], unblocked);
    close(errors[1]);
    if (read(errors[0], &error, sizeof error) != sizeof error)
        return child;
    waitpid(child, NULL, 0);
    return -error;
}

static void on_child(int number) {
    (void)number; // it only interrupts the wait
}

static bool has_exited(pid_t child) {
    int status;
    for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
        if (ended == child) {
            send_number(LINE, status);
            return true;
        }
    return false;
}

static bool has_passed_limit(const Confinement *limits) {
    Tree tree = tree_below(getpid());
    if (limits->most_tasks && tree_tasks(&tree) > limits->most_tasks)
        send_number(LINE, KILLED_FOR_TASKS);
    else if (limits->memory_mb && tree_exceeds(&tree, limits->memory_mb))
        send_number(LINE, KILLED_FOR_MEMORY);
    else
        return false;
    return true;
}

static void watch(pid_t child, const Confinement *limits, const sigset_t *unblocked) {
    bool grace = false, limited = limits->memory_mb || limits->most_tasks;
    while (!has_exited(child) && !(limited && has_passed_limit(limits))) {
        fd_set watched;
        FD_ZERO(&watched);
        if (!grace)
            FD_SET(LINE, &watched);
        struct timespec moment = {0, grace ? GRACE_NS : LIMIT_CHECK_NS};
        int ready =
            pselect(LINE + 1, &watched, NULL, NULL, grace || limited ? &moment : NULL, unblocked);
        char byte;
        if ((ready == 0 && grace) || (ready > 0 && read(LINE, &byte, 1) <= 0))
            return;
        grace |= ready > 0;
    }
}

// On Linux, descendants that left the process group come to the supervisor when their parents die.
static void kill_everything(pid_t child) {
    kill(-child, SIGKILL);
    for (int patience = 2000; patience > 0;) {
        tree_signal(getpid(), SIGKILL);
        pid_t ended = waitpid(-1, NULL, WNOHANG);
        if (ended < 0)
            return;
        if (ended == 0 && patience--)
            usleep(1000);
    }
}

_Noreturn void supervisor_run(char **argv, const Confinement *confinement, const int streams[3],
                              int line) {
    setpgid(0, 0); // Ctrl-C is for the parent to handle
    set_signals(SIG_IGN);
    keep_only(streams, line);
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_NAME, "ply-supervisor");
#endif
    sigset_t blocked, unblocked;
    sigemptyset(&unblocked);
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGCHLD);
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = on_child, .sa_flags = SA_NOCLDSTOP}, NULL);
    bool in_place = !confinement->dir || chdir(confinement->dir) == 0;
    pid_t child = in_place ? start_child(argv, &unblocked) : -errno;
    for (int fd = 0; fd < 3; fd++)
        close(fd);
    send_number(LINE, child);
    if (child > 0) {
        watch(child, confinement, &unblocked);
        kill_everything(child);
    }
    _exit(0);
}
