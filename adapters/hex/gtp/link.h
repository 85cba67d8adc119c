// The controller's end of GTP: starts an engine, and pairs its replies with the commands.
#pragma once

#include "protocol/client/process.h"

typedef struct GtpLink GtpLink;

typedef struct {
    int tag; // as given with the command
    const char *command;
    bool success;
    const char *text; // its lines joined by blanks
} GtpReply;

typedef struct {
    const char *label;
    void *context;
    void (*on_reply)(void *context, const GtpReply *reply);
    void (*on_failure)(void *context, const char *how); // it ended, or answered unasked
} GtpLinkSetup;

// Returns NULL if the engine cannot be started.
GtpLink *gtp_link_start(const char *command, const GtpLinkSetup *setup, Error *error);

// Safe inside its own callbacks.
void gtp_link_stop(GtpLink *link, bool gently);

PRINTF_LIKE(3) void gtp_link_send(GtpLink *link, int tag, const char *format, ...);

// Whether every command has been answered.
bool gtp_link_is_idle(const GtpLink *link);

Process *gtp_link_process(GtpLink *link);
