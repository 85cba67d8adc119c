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

// The host must stay where it is.
void stdio_host_open(StdioHost *host, void (*on_arrival)(void *context, const char *line),
                     void *context);
void stdio_host_close(StdioHost *host);

// Waits for the next line, which lasts until the next call. NULL at the end, or on a signal.
const char *stdio_host_next(StdioHost *host);
