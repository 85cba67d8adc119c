// The browser has the event loop, so this is all that is left of core/io/loop.c: its timers.
#include "adapters/core/io/loop.h"

#include <math.h>

#include "protocol/os/host.h"

FROM_HOST(set_timer) void host_set_timer(Timer *timer, double milliseconds);

FOR_HOST(ring) void timer_ring(Timer *timer) {
    timer->ring(timer->context);
}

struct event_base *loop_main(void) {
    static char base; // only its address is used
    return (struct event_base *)&base;
}

struct event_base *loop_new(void) {
    return loop_main();
}

bool await(Future *future, Error *error) {
    (void)future;
    return fail(error, "a page cannot wait");
}

double loop_running_ms(void) {
    return now_ms();
}

void timer_init(Timer *timer, struct event_base *base, void (*ring)(void *context), void *context) {
    (void)base;
    *timer = (Timer){.ring = ring, .context = context};
}

void timer_init_pausable(Timer *timer, struct event_base *base, void (*ring)(void *context),
                         void *context) {
    timer_init(timer, base, ring, context);
    timer->pausable = true;
}

// Pausable timers are the deadlines of engines. Here those are all our own, and a browser may
// freeze a hidden tab for any time, so they have none.
void timer_set(Timer *timer, double milliseconds) {
    host_set_timer(timer, timer->pausable && milliseconds > 0 ? INFINITY : milliseconds);
}

void timer_cancel(Timer *timer) {
    timer_set(timer, INFINITY);
}

void timer_free(Timer *timer) {
    timer_cancel(timer);
}
