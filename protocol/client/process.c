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

// A line counts as more than its length, so that a flood of short ones is caught as soon.
enum { OUTPUT_ALLOWANCE = 64 << 20, LINE_OVERHEAD = 32, STATUS_WAIT_MS = 20 };

struct Process {
    ProcessSetup setup;
    Channel *talk, *errors;
    int supervisor_line;
    pid_t pid;
    size_t output_size;
    char last_words[200]; // on its standard error
};

static void end(Process *process, const char *how) {
    Error cause;
    error_set(&cause, "%s%s%s", how, process->last_words[0] ? ", after writing: " : "",
              process->last_words);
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
        snprintf(process->last_words, sizeof process->last_words, "%s", line);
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

// Four two-ended connections: the three standard streams, and the supervisor's line.
enum { LINKS = 4, SUPERVISOR_LINK = 3 };

typedef struct {
    int ours[LINKS], theirs[LINKS];
} Links;

static void close_all(const int *fds, int count) {
    for (int i = 0; i < count; i++)
        close(fds[i]);
}

static bool open_links(Links *links) {
    for (int i = 0; i < LINKS; i++) {
        int ends[2];
        if ((i == SUPERVISOR_LINK ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends)) != 0) {
            close_all(links->ours, i);
            close_all(links->theirs, i);
            return false;
        }
        links->ours[i] = ends[i == STDIN_FILENO];
        links->theirs[i] = ends[i != STDIN_FILENO];
    }
    return true;
}

// Returns the child's pid, or -errno.
static pid_t spawn(char **argv, Links *links) {
    if (!open_links(links))
        return -errno;
    pid_t supervisor = fork();
    if (supervisor == 0)
        supervisor_run(argv, links->theirs, links->theirs[SUPERVISOR_LINK]);
    int pid = supervisor < 0 ? -errno : -ECHILD;
    close_all(links->theirs, LINKS);
    while (supervisor > 0 && read(links->ours[SUPERVISOR_LINK], &pid, sizeof pid) < 0 &&
           errno == EINTR)
        continue;
    if (pid < 0)
        close_all(links->ours, LINKS);
    return pid;
}

Process *process_start(struct event_base *base, char **argv, const ProcessSetup *setup,
                       Error *error) {
    while (waitpid(-1, NULL, WNOHANG) > 0) // the supervisors of stopped processes
        continue;
    Links links = {0};
    pid_t pid = spawn(argv, &links);
    if (pid <= 0) {
        error_set(error, "cannot start '%s': %s", argv[0], strerror(-pid));
        return NULL;
    }
    Process *process = allocate(1, sizeof *process);
    *process =
        (Process){.setup = *setup, .supervisor_line = links.ours[SUPERVISOR_LINK], .pid = pid};
    char *label = text_format("%s (stderr)", setup->label);
    process->errors = channel_open(
        base, links.ours[STDERR_FILENO], -1,
        &(ChannelSetup){label, 4096, true, .context = process, .on_line = on_error_line});
    process->talk = channel_open(base, links.ours[STDOUT_FILENO], links.ours[STDIN_FILENO],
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
