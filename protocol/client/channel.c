#include "protocol/client/channel.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"
#include "protocol/os/descriptor.h"

enum { UNSENT_LIMIT = 8 << 20, READ_SIZE = 16384, POLL_LIMIT = 1 << 20, LOGGED_LENGTH = 4500 };

struct Channel {
    ChannelSetup setup;
    char *label;
    int in, out;
    struct event *readable, *writable, *resumed;
    struct evbuffer *input, *output;
    const char *problem;
    bool paused, at_end, ended, delivering, closed;
};

static FILE *traffic_log;
static const char *secret_key;
static int log_error;
static double log_started;
static uint64_t lines_read;

uint64_t channel_lines_read(void) {
    return lines_read;
}

void channel_log_to(FILE *log) {
    traffic_log = log;
    log_started = now_ms();
}

void channel_log_hide_after(const char *key) {
    secret_key = key;
}

void channel_log(const char *label, const char *mark, const char *text) {
    if (!traffic_log)
        return;
    char line[LOGGED_LENGTH];
    snprintf(line, sizeof line, "%.3f %s %s %s", (now_ms() - log_started) / 1000, label, mark,
             text);
    char *secret = secret_key ? strstr(line, secret_key) : NULL;
    if (secret)
        secret[strlen(secret_key)] = '\0';
    text_make_printable(line);
    if (fprintf(traffic_log, "%s%s\n", line, secret ? " (hidden)" : "") < 0 ||
        fflush(traffic_log) != 0)
        log_error = errno;
}

int channel_log_error(void) {
    return log_error;
}

static void destroy(Channel *channel) {
    evbuffer_free(channel->input);
    evbuffer_free(channel->output);
    free(channel->label);
    free(channel);
}

static void stop_reading(Channel *channel, const char *problem) {
    channel->at_end = true;
    channel->problem = problem;
    event_del(channel->readable);
}

// The next whole line, or the unterminated last one; NULL if there is none yet.
static char *take_line(Channel *channel) {
    size_t ending = 0, length = evbuffer_get_length(channel->input);
    struct evbuffer_ptr end = evbuffer_search_eol(channel->input, NULL, &ending, EVBUFFER_EOL_CRLF);
    length = end.pos >= 0 ? (size_t)end.pos : length;
    if (length > channel->setup.line_limit && !channel->setup.cuts_long_lines) {
        stop_reading(channel, "sent a line that is too long");
        return NULL;
    }
    if (length >= channel->setup.line_limit && channel->setup.cuts_long_lines) {
        length = channel->setup.line_limit;
        ending = 0;
    } else if (end.pos < 0 && !(channel->at_end && length > 0)) {
        return NULL;
    }
    char *line = allocate(length + 1, 1);
    evbuffer_remove(channel->input, line, length);
    evbuffer_drain(channel->input, ending);
    while (ending && length > 0 && line[length - 1] == '\r') // a Windows text stream adds one more
        line[--length] = '\0';
    for (char *nul = line; (nul = memchr(nul, '\0', length - (size_t)(nul - line)));)
        *nul = '?';
    return line;
}

static void deliver(Channel *channel) {
    channel->delivering = true;
    for (char *line; !channel->closed && !channel->paused && !channel->problem &&
                     (line = take_line(channel));) {
        lines_read++;
        channel_log(channel->label, ">", line);
        channel->setup.on_line(channel->setup.context, line);
        free(line);
    }
    if (!channel->closed && channel->at_end && !channel->ended &&
        (!channel->paused || channel->problem)) {
        channel->ended = true;
        if (channel->setup.on_end)
            channel->setup.on_end(channel->setup.context, channel->problem);
    }
    channel->delivering = false;
    if (channel->closed)
        destroy(channel);
}

// Returns whether there may be more.
static bool read_some(Channel *channel) {
    char bytes[READ_SIZE];
    size_t size = sizeof bytes;
    if (descriptor_read(channel->in, bytes, &size))
        evbuffer_add(channel->input, bytes, size);
    else
        stop_reading(channel, NULL);
    return !channel->at_end && size == sizeof bytes;
}

static void on_readable(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
    read_some(context);
    deliver(context);
}

static void read_all(Channel *channel) {
    for (int reads = 0; reads < POLL_LIMIT / READ_SIZE && read_some(channel);)
        reads++;
}

// Reading first makes room for what is still on its way.
void channel_poll(Channel *channel) {
    read_all(channel);
    descriptor_catch_up(channel->in);
    read_all(channel);
    deliver(channel);
}

static void on_resumed(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
    deliver(context);
}

static void on_writable(evutil_socket_t fd, short what, void *context) {
    (void)fd, (void)what;
    channel_flush(context);
}

Channel *channel_open(struct event_base *base, int in, int out, const ChannelSetup *setup) {
    Channel *channel = allocate(1, sizeof *channel);
    *channel = (Channel){.setup = *setup, .label = text_copy(setup->label), .in = in, .out = out};
    channel->input = must_exist(evbuffer_new());
    channel->output = must_exist(evbuffer_new());
    channel->readable = must_exist(event_new(base, in, EV_READ | EV_PERSIST, on_readable, channel));
    channel->writable = must_exist(event_new(base, out, EV_WRITE, on_writable, channel));
    channel->resumed = must_exist(evtimer_new(base, on_resumed, channel));
    // The standard streams are shared with the shell, which expects them to stay blocking.
    if (in > LAST_STANDARD_DESCRIPTOR)
        evutil_make_socket_nonblocking(in);
    if (out > LAST_STANDARD_DESCRIPTOR)
        evutil_make_socket_nonblocking(out);
    if (in >= 0)
        event_add(channel->readable, NULL);
    return channel;
}

void channel_end_output(Channel *channel) {
    channel_flush(channel);
    event_del(channel->writable);
    if (channel->out > LAST_STANDARD_DESCRIPTOR && channel->out != channel->in)
        descriptor_close(channel->out);
    channel->out = -1;
}

void channel_close(Channel *channel) {
    if (!channel)
        return;
    channel_end_output(channel);
    event_free(channel->readable);
    event_free(channel->writable);
    event_free(channel->resumed);
    if (channel->in > LAST_STANDARD_DESCRIPTOR)
        descriptor_close(channel->in);
    channel->closed = true;
    if (!channel->delivering)
        destroy(channel);
}

static void queue_line(Channel *channel, char *line) {
    // Whatever went into the line, it stays one line.
    for (char *end = line; (end = strpbrk(end, "\r\n"));)
        *end = ' ';
    channel_log(channel->label, "<", line);
    const char *newline = channel->setup.newline ? channel->setup.newline : "\n";
    evbuffer_add(channel->output, line, strlen(line));
    evbuffer_add(channel->output, newline, strlen(newline));
}

void channel_queue_text(Channel *channel, const char *head, const char *rest) {
    char *line = allocate(strlen(head) + strlen(rest) + 1, 1);
    stpcpy(stpcpy(line, head), rest);
    queue_line(channel, line);
    free(line);
}

void channel_queue(Channel *channel, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *line = text_vformat(format, arguments);
    va_end(arguments);
    queue_line(channel, line);
    free(line);
}

// Returns false if the stream is broken.
static bool write_some(Channel *channel) {
    size_t size = evbuffer_get_length(channel->output);
    const char *bytes = (char *)evbuffer_pullup(channel->output, -1);
    bool ok = size == 0 || descriptor_write(channel->out, bytes, &size);
    evbuffer_drain(channel->output, size);
    return ok;
}

void channel_flush(Channel *channel) {
    bool broken = channel->out < 0 || !write_some(channel);
    size_t unsent = evbuffer_get_length(channel->output);
    // A broken pipe needs no report of its own: the reading side ends too, or times out.
    if (broken || unsent > UNSENT_LIMIT)
        evbuffer_drain(channel->output, unsent);
    else if (unsent > 0)
        event_add(channel->writable, NULL);
    if (!broken && unsent > UNSENT_LIMIT) {
        stop_reading(channel, "does not read what it is sent");
        event_active(channel->resumed, 0, 0);
    }
}

void channel_pause(Channel *channel, bool paused) {
    if (channel->paused == paused)
        return;
    channel->paused = paused;
    if (paused)
        event_del(channel->readable);
    else if (!channel->at_end)
        event_add(channel->readable, NULL);
    if (!paused)
        event_active(channel->resumed, 0, 0);
}
