// A host that has started us and talks over stdin and stdout. Its lines are taken one at a time,
// and can be looked at as they arrive, so that one of them can stop a search.
#pragma once

#include "protocol/base/words.h"
#include "protocol/client/channel.h"

typedef struct {
    Channel *channel;
    Words lines;
    size_t taken;
    int64_t heard, served; // lines so far: those that have arrived, and those that were taken
    bool has_news, ended, inside_long_line;
    void (*on_arrival)(void *context, const char *line);
    void *context;
} StdioHost;

// Gives each line to `on_arrival` as soon as it comes, and in its turn to `serve`, which may wait
// on the main loop. Returns at the end of the input, on a signal, or when `serve` returns false.
void stdio_host_run(StdioHost *host, void (*on_arrival)(void *context, const char *line),
                    bool (*serve)(void *context, const char *line), void *context);
