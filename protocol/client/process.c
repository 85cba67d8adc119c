#include "protocol/client/process.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "protocol/base/text.h"
#include "protocol/client/error_log.h"
#include "protocol/client/usage.h"
#include "protocol/message.h"

// A process that writes more than its allowance between two commands is flooding. Each line counts
// for some bytes more than its length, since many short lines cost as much time as a few long ones.
enum { OUTPUT_ALLOWANCE = 64 << 20, LINE_OVERHEAD = 32 };
enum { WALK_MS = 200 };

// After its output has closed: the wait for its exit status and for the rest of its errors.
static const struct timeval LAST_WORDS = {.tv_usec = 150000};

struct Process {
    ProcessSetup setup;
    Channel *talk, *errors;
    int supervisor_line;
    pid_t pid, supervisor;
    size_t output_size;
    ErrorLog error_log;
    FILE *error_file;
    struct event *status_sent, *last_words;
    int status;
    double walked_at;     // when its tree of processes was last measured
    bool has_descendants; // that have used CPU time
    bool has_status, errors_closed, ended;
};

static void end(Process *process, const char *how) {
    if (process->ended)
        return;
    Error cause;
    const char *headline = process->error_log.headline;
    error_set(&cause, "%s%s%s", how, *headline ? ", after writing: " : "", headline);
    process->ended = true;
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
    if (!within_allowance(process, line))
        return;
    error_log_add(&process->error_log, line);
    if (process->error_file && fprintf(process->error_file, "%s\n", line) > 0)
        fflush(process->error_file);
}

static int fatal_signal(const Process *process) {
    int status = process->status;
    if (WIFSIGNALED(status))
        return WTERMSIG(status);
    int number = WEXITSTATUS(status) - 128;
    return process->setup.confinement.is_wrapped && number > 0 && number < NSIG ? number : 0;
}

static void on_last_words(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
    Process *process = context;
    const Confinement *limits = &process->setup.confinement;
    Error how;
    if (!process->has_status)
        error_set(&how, "closed its output");
    else if (process_out_of_memory(process))
        error_set(&how, "used more than %lld MB of memory", (long long)limits->memory_mb);
    else if (process->status == ENDED_BY_TASKS)
        error_set(&how, "started more than %lld processes and threads",
                  (long long)limits->most_tasks);
    else if (fatal_signal(process))
        error_set(&how, "died of signal %d (%s)", fatal_signal(process),
                  strsignal(fatal_signal(process)));
    else
        error_set(&how, "exited with status %d", WEXITSTATUS(process->status));
    end(process, how.text);
}

static void stop_waiting_if_all_is_said(Process *process) {
    if (process->has_status && process->errors_closed)
        event_active(process->last_words, EV_TIMEOUT, 0);
}

static void on_status(evutil_socket_t fd, short what, void *context) {
    (void)what;
    Process *process = context;
    process->has_status = read(fd, &process->status, sizeof(int)) == sizeof(int);
    stop_waiting_if_all_is_said(process);
}

static void on_errors_end(void *context, const char *problem) {
    (void)problem;
    Process *process = context;
    process->errors_closed = true;
    stop_waiting_if_all_is_said(process);
}

static void on_end(void *context, const char *problem) {
    Process *process = context;
    if (problem) {
        end(process, problem);
        return;
    }
    event_add(process->status_sent, NULL);
    event_add(process->last_words, &LAST_WORDS);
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
static pid_t spawn(char **argv, Process *process, Pipes *pipes) {
    if (!open_pipes(pipes))
        return -errno;
    pid_t supervisor = process->supervisor = fork();
    if (supervisor == 0)
        supervisor_run(argv, &process->setup.confinement, pipes->theirs,
                       pipes->theirs[SUPERVISOR_PIPE]);
    int pid = supervisor < 0 ? -errno : -ECHILD;
    close_all(pipes->theirs, PIPES);
    while (supervisor > 0 && read(pipes->ours[SUPERVISOR_PIPE], &pid, sizeof pid) < 0 &&
           errno == EINTR)
        continue;
    if (pid < 0)
        close_all(pipes->ours, PIPES);
    return pid;
}

static void destroy(Process *process) {
    if (process->error_file)
        fclose(process->error_file);
    free(process);
}

Process *process_start(struct event_base *base, char **argv, const ProcessSetup *setup,
                       Error *error) {
    while (waitpid(-1, NULL, WNOHANG) > 0) // the supervisors of stopped processes
        continue;
    const char *error_path = setup->confinement.error_file;
    FILE *error_file = error_path ? fopen(error_path, "ae") : NULL;
    if (error_path && !error_file) {
        error_set_errno(error, error_path);
        return NULL;
    }
    Pipes pipes = {0};
    Process *process = allocate(1, sizeof *process);
    *process = (Process){*setup, .error_file = error_file};
    process->pid = spawn(argv, process, &pipes);
    if (process->pid <= 0) {
        const char *dir = setup->confinement.dir;
        error_set(error, "cannot start '%s'%s%s: %s", argv[0], dir ? " in " : "", dir ? dir : "",
                  strerror(-process->pid));
        destroy(process);
        return NULL;
    }
    process->supervisor_line = pipes.ours[SUPERVISOR_PIPE];
    process->status_sent =
        must_exist(event_new(base, process->supervisor_line, EV_READ, on_status, process));
    process->last_words = must_exist(evtimer_new(base, on_last_words, process));
    char *label = text_format("%s (stderr)", setup->label);
    process->errors =
        channel_open(base, pipes.ours[STDERR_FILENO], -1,
                     &(ChannelSetup){label, 4096, true, .context = process,
                                     .on_line = on_error_line, .on_end = on_errors_end});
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

// Walking /proc is slow beside an instant move, so while the child has worked alone it is done
// only now and then.
double process_cpu_ms(Process *process) {
    if ((!process->has_descendants && now_ms() - process->walked_at < WALK_MS) || !usage_is_known())
        return usage_own_cpu_ms(process->pid);
    double total = usage_cpu_ms(process->supervisor);
    process->has_descendants |=
        process->setup.confinement.is_wrapped || total > usage_own_cpu_ms(process->pid);
    process->walked_at = now_ms();
    return total;
}

const char *process_last_errors(const Process *process) {
    return process->error_log.lines;
}

// Java is told the limit, so it gives up by itself just before it would pass it.
bool process_out_of_memory(const Process *process) {
    return process->has_status && process->setup.confinement.memory_mb &&
           (process->status == ENDED_BY_MEMORY ||
            strstr(process->error_log.headline, "OutOfMemoryError"));
}

void process_stop(Process *process, bool gently) {
    if (!process)
        return;
    channel_close(process->talk);
    channel_close(process->errors);
    event_free(process->status_sent);
    event_free(process->last_words);
    if (gently)
        send(process->supervisor_line, "", 1, 0);
    close(process->supervisor_line);
    destroy(process);
}

void process_wait_for_all(void) {
    while (waitpid(-1, NULL, 0) > 0 || errno == EINTR)
        continue;
}
