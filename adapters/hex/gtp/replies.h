// The controller's end of GTP: gathers an engine's lines into replies, and pairs each with the
// command that it answers.
#pragma once

#include "protocol/base/base.h"

typedef struct {
    int purpose; // the sender's own note
    char text[104];
} GtpCommand;

// Start from {0}.
typedef struct {
    GtpCommand *unanswered; // oldest first
    size_t count;
    bool in_reply;

    // The last reply.
    GtpCommand command;
    bool success;
    char text[16384]; // its lines, each after a blank; what does not fit is dropped
} GtpReplies;

typedef enum { GTP_INCOMPLETE, GTP_COMPLETE, GTP_UNASKED } GtpProgress;

void gtp_replies_expect(GtpReplies *replies, int purpose, const char *command);

// Takes a line with no blanks around it.
GtpProgress gtp_replies_read(GtpReplies *replies, const char *line);
void gtp_replies_clear(GtpReplies *replies);
