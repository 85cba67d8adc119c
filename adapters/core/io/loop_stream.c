#include "adapters/core/io/loop_stream.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

#include "adapters/core/io/loop.h"

#ifdef __APPLE__ // which has no fopencookie: there, work waits while the input does

FILE *loop_stream(FILE *in) {
    return in;
}

#else

static void on_readable(evutil_socket_t fd, short what, void *readable) {
    (void)fd, (void)what;
    *(bool *)readable = true;
}

static ssize_t read_when_ready(void *cookie, char *bytes, size_t size) {
    FILE *in = cookie;
    bool readable = false;
    struct event *event =
        must_exist(event_new(loop_main(), fileno(in), EV_READ, on_readable, &readable));
    event_add(event, NULL);
    loop_until(loop_main(), &readable, INFINITY);
    event_free(event);
    errno = EINTR;
    return readable ? read(fileno(in), bytes, size) : -1;
}

static int close_stream(void *in) {
    return in == stdin ? 0 : fclose(in);
}

FILE *loop_stream(FILE *in) {
    cookie_io_functions_t functions = {.read = read_when_ready, .close = close_stream};
    return must_exist(fopencookie(in, "r", functions));
}

#endif
