#include "adapters/hex/gtp/replies.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void gtp_replies_expect(GtpReplies *replies, int purpose, const char *command) {
    GtpCommand *sent = &ARRAY_PUSH(replies->unanswered, replies->count);
    sent->purpose = purpose;
    snprintf(sent->text, sizeof sent->text, "%.100s", command);
}

// A reply starts with '=' or '?' and ends with an empty line. What comes between replies, such as a
// banner, is skipped.
GtpProgress gtp_replies_read(GtpReplies *replies, const char *line) {
    if (!replies->in_reply && (*line == '=' || *line == '?')) {
        if (replies->count == 0)
            return GTP_UNASKED;
        replies->in_reply = true;
        replies->success = *line == '=';
        snprintf(replies->text, sizeof replies->text, " %s", line + 1);
    } else if (replies->in_reply && *line) {
        size_t used = strlen(replies->text);
        snprintf(replies->text + used, sizeof replies->text - used, " %s", line);
    } else if (replies->in_reply) {
        replies->in_reply = false;
        replies->command = replies->unanswered[0];
        memmove(replies->unanswered, replies->unanswered + 1,
                --replies->count * sizeof(GtpCommand));
        return GTP_COMPLETE;
    }
    return GTP_INCOMPLETE;
}

void gtp_replies_clear(GtpReplies *replies) {
    free(replies->unanswered);
    *replies = (GtpReplies){0};
}
