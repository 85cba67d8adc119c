#include "protocol/os/child.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "protocol/os/posix/private_port.h"
#include "protocol/os/posix/process_tree.h"
#include "protocol/os/posix/supervisor.h"

enum { WALK_MS = 200 };

struct Child {
    pid_t pid, supervisor;
    int line; // to the supervisor
    bool is_wrapped, is_paused;
    double walked_at;     // when its tree of processes was last measured
    bool has_descendants; // that have used CPU time
};

// The three standard streams, and the supervisor's line, which is a socket so that it goes both
// ways.
enum { PIPES = 4, SUPERVISOR_PIPE = 3 };

static void close_all(const int *fds, int count) {
    for (int i = 0; i < count; i++)
        close(fds[i]);
}

static bool open_pipes(int ours[PIPES], int theirs[PIPES]) {
    for (int i = 0; i < PIPES; i++) {
        int ends[2];
        if ((i == SUPERVISOR_PIPE ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends)) != 0) {
            close_all(ours, i);
            close_all(theirs, i);
            return false;
        }
        ours[i] = ends[i == STDIN_FILENO];
        theirs[i] = ends[i != STDIN_FILENO];
    }
    return true;
}

// Returns the child's pid, or -errno.
static pid_t spawn(char **argv, const Confinement *confinement, int ours[PIPES],
                   pid_t *supervisor) {
    int theirs[PIPES];
    if (!open_pipes(ours, theirs))
        return -errno;
    if ((*supervisor = fork()) == 0)
        supervisor_run(argv, confinement, theirs, theirs[SUPERVISOR_PIPE]);
    int pid = *supervisor < 0 ? -errno : -ECHILD;
    close_all(theirs, PIPES);
    while (*supervisor > 0 && read(ours[SUPERVISOR_PIPE], &pid, sizeof pid) < 0 && errno == EINTR)
        continue;
    if (pid < 0)
        close_all(ours, PIPES);
    return pid;
}

Child *child_start(char **argv, const Confinement *confinement, ChildStreams *streams,
                   Error *error) {
    while (waitpid(-1, NULL, WNOHANG) > 0) // the supervisors of stopped children
        continue;
    int ours[PIPES] = {0};
    pid_t supervisor = 0, pid = spawn(argv, confinement, ours, &supervisor);
    if (pid <= 0) {
        error_set(error, "%s", strerror(-pid));
        return NULL;
    }
    *streams = (ChildStreams){ours[0], ours[1], ours[2], ours[SUPERVISOR_PIPE]};
    Child *child = allocate(1, sizeof *child);
    *child = (Child){pid, supervisor, streams->ending, confinement->is_wrapped};
    return child;
}

// The sandbox, like a shell, reports signal N as exit status 128 + N.
static int fatal_signal(const Child *child, int status) {
    if (WIFSIGNALED(status))
        return WTERMSIG(status);
    int number = WEXITSTATUS(status) - 128;
    return child->is_wrapped && number > 0 && number < NSIG ? number : 0;
}

Ending child_ending(Child *child) {
    int status;
    if (read(child->line, &status, sizeof status) != sizeof status)
        return (Ending){END_UNKNOWN};
    if (status == KILLED_FOR_MEMORY || status == KILLED_FOR_TASKS)
        return (Ending){status == KILLED_FOR_MEMORY ? END_BY_MEMORY : END_BY_TASKS};
    Ending ending = {END_BY_ITSELF};
    int number = fatal_signal(child, status);
    if (number)
        error_set(&ending.how, "died of signal %d (%s)", number, strsignal(number));
    else
        error_set(&ending.how, "exited with status %d", WEXITSTATUS(status));
    return ending;
}

bool child_can_be_limited(void) {
    return tree_is_known();
}

bool child_tells_cpu_time(void) {
    return own_cpu_ms(getpid()) > 0;
}

bool child_tells_if_runnable(void) {
    return tree_is_known();
}

// Where the system lists no descendants, this is the child alone.
static Tree processes_of(const Child *child) {
    Tree tree = tree_below(child->supervisor);
    if (tree.count == 0)
        tree.at[tree.count++] = child->pid;
    return tree;
}

static double measure_cpu(Child *child, const Tree *tree) {
    double total = ended_children_ms(child->supervisor) + tree_cpu_ms(tree);
    child->has_descendants |= child->is_wrapped || total > own_cpu_ms(child->pid);
    child->walked_at = now_ms();
    return total;
}

// Walking /proc is slow beside an instant move, so while the child has worked alone it is done
// only now and then.
double child_cpu_ms(Child *child) {
    if (!child->has_descendants && now_ms() - child->walked_at < WALK_MS)
        return own_cpu_ms(child->pid);
    Tree tree = processes_of(child);
    return measure_cpu(child, &tree);
}

Activity child_activity(Child *child) {
    Tree tree = processes_of(child);
    Activity activity = {measure_cpu(child, &tree), tree_is_runnable(&tree)};
    for (int i = 0; i < tree.count; i++)
        activity.members += (uint64_t)tree.at[i];
    return activity;
}

void child_pause(Child *child, bool paused) {
    int number = paused ? SIGSTOP : SIGCONT;
    if (child->is_paused != paused && tree_signal(child->supervisor, number) == 0 &&
        !tree_is_known())
        kill(-child->pid, number);
    child->is_paused = paused;
}

int child_listen(Child *child, int port, Error *error) {
    Tree sandbox = tree_below(child->pid);
    errno = ESRCH;
    int socket = sandbox.count ? private_port_listen(sandbox.at[0], port) : -1;
    if (socket < 0)
        error_set_errno(error, "cannot listen in the sandbox's network");
    return socket;
}

void child_stop(Child *child, bool gently) {
    if (gently) {
        child_pause(child, false);
        send(child->line, "", 1, 0);
    }
    close(child->line);
    free(child);
}

void child_wait_for_all(void) {
    while (waitpid(-1, NULL, 0) > 0 || errno == EINTR)
        continue;
}
