#include "protocol/client/process.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "protocol/base/text.h"
#include "protocol/client/supervisor.h"
#include "protocol/message.h"

// A process that writes more than its allowance between two commands is flooding. Each line counts
// for some bytes more than its length, since many short lines cost as much time as a few long ones.
enum { OUTPUT_ALLOWANCE = 64 << 20, LINE_OVERHEAD = 32, STATUS_WAIT_MS = 20 };

struct Process {
    ProcessSetup setup;
    Channel *talk, *errors;
    int supervisor_line;
    pid_t pid;
    size_t output_size;
    char last_error_line[200]; // shown with the cause of its end
};

static void end(Process *process, const char *how) {
    Error cause;
    error_set(&cause, "%s%s%s", how, process->last_error_line[0] ? ", after writing: " : "",
              process->last_error_line);
    channel_pause(process->talk, true);
    channel_pause(process->errors, true);
    process->setup.on_end(process->setup.context, cause.text);
}

static bool within_allowance(Process *process, const char *line) {
    process->output_size += strlen(line) + LINE_OVERHEAD;
    if (process->output_size <= OUTPUT_ALLOWANCE)
        return true;
    end(process, "flooded its output");
    return false;
}

static void on_line(void *context, char *line) {
    Process *process = context;
    if (within_allowance(process, line))
        process->setup.on_line(process->setup.context, line);
}

static void on_error_line(void *context, char *line) {
    Process *process = context;
    if (within_allowance(process, line) && *line)
        snprintf(process->last_error_line, sizeof process->last_error_line, "%s", line);
}

static void on_end(void *context, const char *problem) {
    Process *process = context;
    struct pollfd supervisor = {.fd = process->supervisor_line, .events = POLLIN};
    int status;
    Error how;
    if (problem)
        error_set(&how, "%s", problem);
    else if (poll(&supervisor, 1, STATUS_WAIT_MS) != 1 ||
             read(supervisor.fd, &status, sizeof status) != sizeof status)
        error_set(&how, "closed its output");
    else if (WIFSIGNALED(status))
        error_set(&how, "died of signal %d (%s)", WTERMSIG(status), strsignal(WTERMSIG(status)));
    else
        error_set(&how, "exited with status %d", WEXITSTATUS(status));
    end(process, how.text);
}

// The three standard streams, and the supervisor's line, which is a socket so that it goes both
// ways.
enum { PIPES = 4, SUPERVISOR_PIPE = 3 };

typedef struct {
    int ours[PIPES], theirs[PIPES];
} Pipes;

static void close_all(const int *fds, int count) {
    for (int i = 0; i < count; i++)
        close(fds[i]);
}

static bool open_pipes(Pipes *pipes) {
    for (int i = 0; i < PIPES; i++) {
        int ends[2];
        if ((i == SUPERVISOR_PIPE ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends)) != 0) {
            close_all(pipes->ours, i);
            close_all(pipes->theirs, i);
            return false;
        }
        pipes->ours[i] = ends[i == STDIN_FILENO];
        pipes->theirs[i] = ends[i != STDIN_FILENO];
    }
    return true;
}

// Returns the child's pid, or -errno.
static pid_t spawn(char **argv, Pipes *pipes) {
    if (!open_pipes(pipes))
        return -errno;
    pid_t supervisor = fork();
    if (supervisor == 0)
        supervisor_run(argv, pipes->theirs, pipes->theirs[SUPERVISOR_PIPE]);
    int pid = supervisor < 0 ? -errno : -ECHILD;
    close_all(pipes->theirs, PIPES);
    while (supervisor > 0 && read(pipes->ours[SUPERVISOR_PIPE], &pid, sizeof pid) < 0 &&
           errno == EINTR)
        continue;
    if (pid < 0)
        close_all(pipes->ours, PIPES);
    return pid;
}

Process *process_start(struct event_base *base, char **argv, const ProcessSetup *setup,
                       Error *error) {
    while (waitpid(-1, NULL, WNOHANG) > 0) // the supervisors of stopped processes
        continue;
    Pipes pipes = {0};
    pid_t pid = spawn(argv, &pipes);
    if (pid <= 0) {
        error_set(error, "cannot start '%s': %s", argv[0], strerror(-pid));
        return NULL;
    }
    Process *process = allocate(1, sizeof *process);
    *process =
        (Process){.setup = *setup, .supervisor_line = pipes.ours[SUPERVISOR_PIPE], .pid = pid};
    char *label = text_format("%s (stderr)", setup->label);
    process->errors = channel_open(
        base, pipes.ours[STDERR_FILENO], -1,
        &(ChannelSetup){label, 4096, true, .context = process, .on_line = on_error_line});
    process->talk = channel_open(base, pipes.ours[STDOUT_FILENO], pipes.ours[STDIN_FILENO],
                                 &(ChannelSetup){setup->label, LINE_LIMIT, .context = process,
                                                 .on_line = on_line, .on_end = on_end});
    free(label);
    return process;
}

Channel *process_input(Process *process) {
    process->output_size = 0;
    return process->talk;
}

double process_cpu_ms(const Process *process) {
#if defined(_POSIX_CPUTIME) && _POSIX_CPUTIME >= 0
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(process->pid, &clock) == 0 && clock_gettime(clock, &used) == 0)
        return (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6;
#endif
    return 0;
}

void process_stop(Process *process, bool gently) {
    if (!process)
        return;
    channel_close(process->talk);
    channel_close(process->errors);
    if (gently)
        send(process->supervisor_line, "", 1, 0);
    close(process->supervisor_line);
    free(process);
}

void process_wait_for_all(void) {
    while (waitpid(-1, NULL, 0) > 0 || errno == EINTR)
        continue;
}
