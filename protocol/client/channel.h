// Lines in both directions over pipes or a socket, on libevent. Neither side can make it block or
// make it hold more than a bounded amount.
#pragma once

#include <stdio.h>

#include "protocol/base/base.h"

struct event_base; // libevent's header is left out, since on Windows it brings in windows.h

typedef struct Channel Channel;

typedef struct {
    const char *label; // for the log
    size_t line_limit;
    bool cuts_long_lines; // into pieces of `line_limit`, instead of failing
    const char *newline;  // "\n" if NULL
    void *context;
    void (*on_line)(void *context, char *line);
    void (*on_end)(void *context, const char *problem); // once; NULL if the other side just closed
} ChannelSetup;

// Takes over the descriptors, which may be the same one. Either may be -1.
Channel *channel_open(struct event_base *base, int in, int out, const ChannelSetup *setup);

// Safe inside the channel's own callbacks, and none comes afterwards.
void channel_close(Channel *channel);

// Queues a line. Nothing is written until the flush, so that related lines travel together.
PRINTF_LIKE(2) void channel_queue(Channel *channel, const char *format, ...);
// The same for two texts joined, without the cost of formatting: for the lines sent on every move.
void channel_queue_text(Channel *channel, const char *head, const char *rest);
void channel_flush(Channel *channel);

#define channel_send(channel, ...) (channel_queue(channel, __VA_ARGS__), channel_flush(channel))

// Closes the outgoing pipe, so that the other side sees the end of its input.
void channel_end_output(Channel *channel);

// Delivers now the lines that have arrived, which may close the channel. Not from its callbacks.
void channel_poll(Channel *channel);

// While paused, lines wait and are not delivered.
void channel_pause(Channel *channel, bool paused);

// How many lines all channels together have delivered.
uint64_t channel_lines_read(void);

// Every line of every channel is written to `log`, with the time and its direction.
void channel_log_to(FILE *log);
void channel_log_hide_after(const char *key); // the rest of such a line is a secret
void channel_log(const char *label, const char *mark, const char *text);
int channel_log_error(void); // the errno of a failed write to the log, or 0
