// A child process that talks in lines. It is never run through a shell, and never outlives us.
#pragma once

#include "protocol/client/channel.h"
#include "protocol/os/child.h"

typedef struct Process Process;

typedef struct {
    const char *label;
    void *context;
    void (*on_line)(void *context, char *line);
    void (*on_end)(void *context, const char *how);   // once: it exited, or cannot be listened to
    Confinement confinement;                          // optional
    void (*on_error_line)(void *context, char *line); // optional
} ProcessSetup;

// `argv` ends with NULL. Returns NULL if the program cannot be started.
Process *process_start(struct event_base *base, char **argv, const ProcessSetup *setup,
                       Error *error);

// Where to write to it. Each call also renews its allowance of output.
Channel *process_input(Process *process);

// Where its standard error comes from.
Channel *process_errors(Process *process);

// Of the child and all that it has started; 0 where the system does not tell.
double process_cpu_ms(Process *process);

// As for a Child.
Activity process_activity(Process *process);
void process_pause(Process *process, bool paused);
int process_listen(Process *process, int port, Error *error);

// The last lines of its standard error, each with its '\n'.
const char *process_last_errors(const Process *process);

// Whether it has ended because it passed its limit of memory.
bool process_out_of_memory(const Process *process);

// Kills it, at once or after half a second to exit. Safe inside its own callbacks.
void process_stop(Process *process, bool gently);
