#include "adapters/core/io/stdio_host.h"

#include <math.h>
#include <string.h>

#include "adapters/core/io/loop.h"
#include "protocol/base/text.h"
#include "protocol/os/descriptor.h"

enum { LONGEST_LINE = 16384, MOST_WAITING = 1000 };

// Only the first piece of an overlong line is kept, so that it gets one refusal and not many.
static void on_line(void *context, char *line) {
    StdioHost *host = context;
    bool is_continuation = host->inside_long_line;
    host->inside_long_line = strlen(line) == LONGEST_LINE;
    if (is_continuation)
        return;
    const char *kept = words_append(&host->lines, text_skip_bom(line));
    host->heard++;
    host->has_news = true;
    channel_pause(host->channel, host->lines.count >= MOST_WAITING);
    host->on_arrival(host->context, kept);
}

static void on_end(void *context, const char *problem) {
    (void)problem;
    StdioHost *host = context;
    host->has_news = host->ended = true;
}

// Waits for the next line, which lasts until the next call. NULL at the end, or on a signal.
static const char *next_line(StdioHost *host) {
    if (host->taken == host->lines.count) {
        words_clear(&host->lines);
        host->taken = 0;
        host->has_news = host->ended;
        channel_pause(host->channel, false);
        loop_until(loop_main(), &host->has_news, INFINITY);
    }
    if (host->taken == host->lines.count || loop_interrupted())
        return NULL;
    host->served++;
    return host->lines.at[host->taken++];
}

void stdio_host_run(StdioHost *host, void (*on_arrival)(void *context, const char *line),
                    bool (*serve)(void *context, const char *line), void *context) {
    *host = (StdioHost){.on_arrival = on_arrival, .context = context};
    host->channel = channel_open(loop_main(), descriptor_of(stdin), fileno(stdout),
                                 &(ChannelSetup){"host", LONGEST_LINE, true, .context = host,
                                                 .on_line = on_line, .on_end = on_end});
    for (const char *line; (line = next_line(host)) && serve(context, line);)
        continue;
    channel_close(host->channel);
    words_clear(&host->lines);
}
