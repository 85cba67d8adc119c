// In a browser, a process is an engine in a worker: see page/local/process.js. This stands in for
// process.c and channel.c of protocol/client. A process is its own channel.
#include "protocol/client/process.h"

#include <stdarg.h>
#include <stdlib.h>

#include "protocol/base/text.h"
#include "protocol/os/host.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

FROM_HOST(start) void host_start(Process *process, const char *program);
FROM_HOST(queue) void host_queue(Channel *channel, const char *head, const char *rest);
FROM_HOST(flush) void host_flush(Channel *channel);
FROM_HOST(pause) void host_pause(Channel *channel, bool paused);
FROM_HOST(stop) void host_stop(Process *process);

struct Process {
    ProcessSetup setup;
};

FOR_HOST(on_line) void process_on_line(Process *process, char *line) {
    process->setup.on_line(process->setup.context, line);
}

FOR_HOST(on_end) void process_on_end(Process *process, const char *how) {
    process->setup.on_end(process->setup.context, how);
}

Process *process_start(struct event_base *base, char **argv, const ProcessSetup *setup,
                       Error *error) {
    Process *process = allocate(1, sizeof *process);
    process->setup = *setup;
    host_start(process, argv[0]);
    return process;
}

void process_stop(Process *process, bool gently) {
    if (process)
        host_stop(process);
    free(process);
}

Channel *process_input(Process *process) {
    return (Channel *)process;
}

void channel_queue_text(Channel *channel, const char *head, const char *rest) {
    host_queue(channel, head, rest);
}

void channel_queue(Channel *channel, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *line = text_vformat(format, arguments);
    va_end(arguments);
    host_queue(channel, line, "");
    free(line);
}

void channel_flush(Channel *channel) {
    host_flush(channel);
}

void channel_pause(Channel *channel, bool paused) {
    host_pause(channel, paused);
}

// A worker can be neither measured nor held still.

double process_cpu_ms(Process *process) {
    return 0;
}

Activity process_activity(Process *process) {
    return (Activity){0};
}

void process_pause(Process *process, bool paused) {
}

const char *process_last_errors(const Process *process) {
    return "";
}

bool process_out_of_memory(const Process *process) {
    return false;
}
// NOLINTEND(misc-unused-parameters)
