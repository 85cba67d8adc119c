#include "protocol/client/process.h"

#include <event2/event.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"
#include "protocol/client/error_log.h"
#include "protocol/message.h"

// A process that writes more than its allowance between two commands is flooding. Each line counts
// for some bytes more than its length, since many short lines cost as much time as a few long ones.
enum { OUTPUT_ALLOWANCE = 64 << 20, LINE_OVERHEAD = 32 };

// After its output has closed: the longest wait for its exit status and the rest of its errors.
static const struct timeval LAST_WORDS = {.tv_sec = 1};

struct Process {
    ProcessSetup setup;
    Channel *talk, *errors;
    Child *child;
    size_t output_size;
    ErrorLog error_log;
    FILE *error_file;
    struct event *status_sent, *last_words;
    Ending ending;
    bool errors_closed, ended;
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
    if (process->setup.on_error_line)
        process->setup.on_error_line(process->setup.context, line);
}

static void on_last_words(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
    Process *process = context;
    const Confinement *limits = &process->setup.confinement;
    Error how = process->ending.how;
    if (!process->ending.cause)
        error_set(&how, "closed its output");
    else if (process_out_of_memory(process))
        error_set(&how, "used more than %lld MB of memory", (long long)limits->memory_mb);
    else if (process->ending.cause == END_BY_TASKS)
        error_set(&how, "started more than %lld processes and threads",
                  (long long)limits->most_tasks);
    end(process, how.text);
}

static void stop_waiting_if_all_is_said(Process *process) {
    if (process->ending.cause && process->errors_closed)
        event_active(process->last_words, EV_TIMEOUT, 0);
}

static void on_status(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
    Process *process = context;
    process->ending = child_ending(process->child);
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
    child_pause(process->child, false); // so that it can finish exiting
    event_add(process->status_sent, NULL);
    event_add(process->last_words, &LAST_WORDS);
}

static void destroy(Process *process) {
    if (process->error_file)
        fclose(process->error_file);
    free(process);
}

Process *process_start(struct event_base *base, char **argv, const ProcessSetup *setup,
                       Error *error) {
    const char *error_path = setup->confinement.error_file;
    FILE *error_file = error_path ? fopen(error_path, "a") : NULL;
    if (error_path && !error_file) {
        error_set_errno(error, error_path);
        return NULL;
    }
    ChildStreams streams;
    Process *process = allocate(1, sizeof *process);
    *process = (Process){*setup, .error_file = error_file};
    process->child = child_start(argv, &setup->confinement, &streams, error);
    if (!process->child) {
        const char *dir = setup->confinement.dir;
        error_set(error, "cannot start '%s'%s%s: %s", argv[0], dir ? " in " : "", dir ? dir : "",
                  error->text);
        destroy(process);
        return NULL;
    }
    process->status_sent = must_exist(event_new(base, streams.ending, EV_READ, on_status, process));
    process->last_words = must_exist(evtimer_new(base, on_last_words, process));
    char *label = text_format("%s (stderr)", setup->label);
    process->errors =
        channel_open(base, streams.errors, -1,
                     &(ChannelSetup){label, 4096, true, .context = process,
                                     .on_line = on_error_line, .on_end = on_errors_end});
    process->talk = channel_open(base, streams.output, streams.input,
                                 &(ChannelSetup){setup->label, LINE_LIMIT, .context = process,
                                                 .on_line = on_line, .on_end = on_end});
    free(label);
    return process;
}

Channel *process_input(Process *process) {
    process->output_size = 0;
    return process->talk;
}

Channel *process_errors(Process *process) {
    return process->errors;
}

double process_cpu_ms(Process *process) {
    return child_cpu_ms(process->child);
}

Activity process_activity(Process *process) {
    return child_activity(process->child);
}

void process_pause(Process *process, bool paused) {
    child_pause(process->child, paused);
}

int process_listen(Process *process, int port, Error *error) {
    return child_listen(process->child, port, error);
}

const char *process_last_errors(const Process *process) {
    return process->error_log.lines;
}

// Java is told the limit, so it gives up by itself just before it would pass it.
bool process_out_of_memory(const Process *process) {
    return process->ending.cause && process->setup.confinement.memory_mb &&
           (process->ending.cause == END_BY_MEMORY ||
            strstr(process->error_log.headline, "OutOfMemoryError"));
}

void process_stop(Process *process, bool gently) {
    if (!process)
        return;
    channel_close(process->talk);
    channel_close(process->errors);
    event_free(process->status_sent);
    event_free(process->last_words);
    child_stop(process->child, gently);
    destroy(process);
}
