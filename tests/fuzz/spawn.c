// Stands in for protocol/client/process.c. Its supervisors are forks, and a fork of a sanitized
// process takes longer than a whole session.
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "protocol/client/process.h"
#include "protocol/message.h"

struct Process {
    ProcessSetup setup;
    Channel *talk;
    pid_t pid;
};

static void on_line(void *context, char *line) {
    const Process *process = context;
    process->setup.on_line(process->setup.context, line);
}

static void on_end(void *context, const char *problem) {
    const Process *process = context;
    process->setup.on_end(process->setup.context, problem ? problem : "closed its output");
}

Process *process_start(struct event_base *base, char **argv, const ProcessSetup *setup,
                       Error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        abort();
    Process *process = allocate(1, sizeof *process);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    if (posix_spawnp(&process->pid, argv[0], &actions, NULL, argv, environ) != 0)
        abort(); // the engines must be on PATH
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    process->setup = *setup;
    process->talk = channel_open(base, ends[0], ends[0],
                                 &(ChannelSetup){setup->label, LINE_LIMIT, .context = process,
                                                 .on_line = on_line, .on_end = on_end});
    (void)error;
    return process;
}

Channel *process_input(Process *process) {
    return process->talk;
}

Channel *process_errors(Process *process) {
    return process->talk;
}

double process_cpu_ms(Process *process) {
    (void)process;
    return 0;
}

Activity process_activity(Process *process) {
    (void)process;
    return (Activity){0};
}

void process_pause(Process *process, bool paused) {
    (void)process, (void)paused;
}

int process_listen(Process *process, int port, Error *error) {
    (void)process, (void)port;
    error_set(error, "there is no sandbox");
    return -1;
}

const char *process_last_errors(const Process *process) {
    (void)process;
    return "";
}

bool process_out_of_memory(const Process *process) {
    (void)process;
    return false;
}

void process_stop(Process *process, bool gently) {
    (void)gently;
    if (!process)
        return;
    channel_close(process->talk);
    kill(process->pid, SIGKILL);
    while (waitpid(process->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    free(process);
}
