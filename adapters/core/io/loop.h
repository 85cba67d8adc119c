// The event loop of the `plywood` command, and timers on it.
#pragma once

#include "adapters/core/io/future.h"

// The main loop, made on first use.
struct event_base *loop_main(void);

// A loop of its own, for a caller that must wait inside a callback of the main one.
struct event_base *loop_new(void);

// Runs the loop until `*done`. Returns false if the time ran out or the user interrupted. A pause
// does not count.
bool loop_until(struct event_base *base, const bool *done, double timeout_ms);

// Runs the future's loop until it is settled. Returns false if it failed or the user interrupted.
// Like loop_until, it asserts that it is not inside a callback of that loop.
bool await(Future *future, Error *error);

// The signal (Ctrl-C, TERM or HUP) that has asked the program to end, or 0.
int loop_interrupted(void);

// Calls `on_request` when the user asks for an orderly stop, by Ctrl-\ (QUIT) or USR1. With NULL,
// those signals end the program again.
void loop_on_stop_request(void (*on_request)(void *context), void *context);

// Like now_ms, but it stands still while the program is paused: by Ctrl-Z, a frozen container or a
// full pipe. It is right only while a pausable timer is set.
double loop_running_ms(void);

void loop_close(void);

typedef struct {
    struct event *event;
    void (*ring)(void *context);
    void *context;
    bool pausable;
    double due; // by loop_running_ms, if it is pausable
} Timer;

// The timer must stay where it is until it is freed.
void timer_init(Timer *timer, struct event_base *base, void (*ring)(void *context), void *context);

// The same, for a timer that stands still during a pause. Use it for the time that we allow others.
void timer_init_pausable(Timer *timer, struct event_base *base, void (*ring)(void *context),
                         void *context);

// Replaces any earlier setting. With 0 it rings on the loop's next turn; with INFINITY, never.
void timer_set(Timer *timer, double milliseconds);
void timer_cancel(Timer *timer);
void timer_free(Timer *timer);
