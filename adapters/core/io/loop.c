#include "adapters/core/io/loop.h"

#include <assert.h>
#include <event2/event.h>
#include <math.h>

#include "protocol/client/channel.h"
#include "protocol/os/own_process.h"

static const double POLL_MS = 0.2;

// A pausable timer reads the time every BEAT_MS. So a much longer gap between readings is a pause.
static const double BEAT_MS = 50, PAUSE_MS = 150;

static const SystemSignal ENDING_SIGNALS[] = {ON_INTERRUPT, ON_TERMINATE, ON_HANG_UP};
static const SystemSignal STOP_REQUESTS[] = {ON_QUIT, ON_USER};

static struct event_base *main_base;
static struct event *signal_events[COUNT(ENDING_SIGNALS)];
static int interrupted_by;

struct event_base *loop_new(void) {
    struct event_config *config = must_exist(event_config_new());
    // The default clock moves in steps of 4 ms, and stands still during a callback.
    event_config_set_flag(config, EVENT_BASE_FLAG_PRECISE_TIMER | EVENT_BASE_FLAG_NO_CACHE_TIME);
    // epoll refuses a regular file or /dev/null, either of which may be standard input.
    event_config_avoid_method(config, "epoll");
    struct event_base *base = must_exist(event_base_new_with_config(config));
    event_config_free(config);
    return base;
}

static void on_signal(evutil_socket_t number, short what, void *context) {
    (void)what, (void)context;
    interrupted_by = (int)number;
}

struct event_base *loop_main(void) {
    if (main_base)
        return main_base;
    main_base = loop_new();
    for (size_t i = 0; i < COUNT(ENDING_SIGNALS); i++) {
        signal_events[i] =
            must_exist(evsignal_new(main_base, signal_number(ENDING_SIGNALS[i]), on_signal, NULL));
        if (ENDING_SIGNALS[i] != ON_HANG_UP || !signal_is_ignored(ON_HANG_UP)) // as under nohup
            event_add(signal_events[i], NULL);
    }
    return main_base;
}

static void set_flag(void *flag) {
    *(bool *)flag = true;
}

// Busy polling: waking from sleep takes longer than an instant move does. So for POLL_MS after each
// line the loop polls, and only then sleeps.
static bool run_once(struct event_base *base) {
    static bool polling;
    static double last_line_at;
    uint64_t before = channel_lines_read();
    int status = event_base_loop(base, polling ? EVLOOP_ONCE | EVLOOP_NONBLOCK : EVLOOP_ONCE);
    assert(status >= 0); // libevent refuses to run a loop from one of its callbacks
    double now = now_ms();
    polling = now - last_line_at < POLL_MS;
    if (channel_lines_read() != before)
        last_line_at = now;
    else if (polling)
        yield_cpu();
    return status == 0;
}

bool loop_until(struct event_base *base, const bool *done, double timeout_ms) {
    bool late = false;
    Timer timer;
    timer_init_pausable(&timer, base, set_flag, &late);
    timer_set(&timer, timeout_ms);
    while (!*done && !late && !interrupted_by && run_once(base))
        continue;
    timer_free(&timer);
    return *done;
}

bool await(Future *future, Error *error) {
    if (!loop_until(future->base ? future->base : loop_main(), &future->settled, INFINITY))
        return fail(error, "interrupted");
    return !future->failed || fail(error, "%s", future->error.text);
}

int loop_interrupted(void) {
    return interrupted_by;
}

void loop_close(void) {
    if (!main_base)
        return;
    for (size_t i = 0; i < COUNT(signal_events); i++)
        event_free(signal_events[i]);
    event_base_free(main_base);
    main_base = NULL;
    interrupted_by = 0;
}

double loop_running_ms(void) {
    static double last_reading, paused;
    double now = now_ms();
    if (now - last_reading > PAUSE_MS)
        paused += now - last_reading;
    last_reading = now;
    return now - paused;
}

static void wake_after(Timer *timer, double milliseconds) {
    long long microseconds = llround(ceil(1000 * fmin(fmax(milliseconds, 0), 1e12)));
    struct timeval delay = {(time_t)(microseconds / 1000000), (int)(microseconds % 1000000)};
    evtimer_add(timer->event, &delay);
}

static void on_timeout(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
    Timer *timer = context;
    double left = timer->pausable ? timer->due - loop_running_ms() : 0;
    if (left <= 0)
        timer->ring(timer->context);
    else if (!isinf(left))
        wake_after(timer, fmin(left, BEAT_MS));
}

void timer_init(Timer *timer, struct event_base *base, void (*ring)(void *context), void *context) {
    *timer = (Timer){must_exist(evtimer_new(base, on_timeout, timer)), ring, context};
}

void timer_init_pausable(Timer *timer, struct event_base *base, void (*ring)(void *context),
                         void *context) {
    timer_init(timer, base, ring, context);
    timer->pausable = true;
}

// A pausable timer is set and cancelled several times a move, so its beat is left running.
void timer_set(Timer *timer, double milliseconds) {
    if (isinf(milliseconds)) {
        timer_cancel(timer);
    } else if (!timer->pausable) {
        event_del(timer->event);
        wake_after(timer, milliseconds);
    } else {
        timer->due = loop_running_ms() + milliseconds;
        if (milliseconds < BEAT_MS || !evtimer_pending(timer->event, NULL))
            wake_after(timer, fmin(milliseconds, BEAT_MS));
    }
}

void timer_cancel(Timer *timer) {
    timer->due = INFINITY;
    if (!timer->pausable)
        event_del(timer->event);
}

void timer_free(Timer *timer) {
    event_free(timer->event);
}

void loop_on_stop_request(void (*on_request)(void *context), void *context) {
    static Timer requests[COUNT(STOP_REQUESTS)];
    for (size_t i = 0; i < COUNT(requests); i++) {
        Timer *request = &requests[i];
        if (request->event)
            event_free(request->event);
        *request = (Timer){NULL, on_request, context};
        if (!on_request)
            continue;
        request->event = must_exist(
            evsignal_new(loop_main(), signal_number(STOP_REQUESTS[i]), on_timeout, request));
        event_add(request->event, NULL);
    }
}
