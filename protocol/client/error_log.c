#include "protocol/client/error_log.h"

#include <stdio.h>
#include <string.h>

#include "protocol/base/text.h"

// A stack overflow has a thousand frames, which would push the exception out of the log.
enum { FRAMES_KEPT = 10, LINE_LENGTH = 250 };

// Java, C# and JavaScript write the exception first, and then an indented line for each frame.
static const char *as_stack_frame(const char *line) {
    const char *text = line + strspn(line, " \t");
    return text != line && (text_after(text, "at ") || text_after(text, "... ")) ? text : NULL;
}

static void append_line(ErrorLog *log, const char *line) {
    while (strlen(log->lines) + strnlen(line, LINE_LENGTH) + 2 > sizeof log->lines) {
        const char *second = strchr(log->lines, '\n') + 1;
        memmove(log->lines, second, strlen(second) + 1);
    }
    size_t used = strlen(log->lines);
    snprintf(log->lines + used, sizeof log->lines - used, "%.*s\n", LINE_LENGTH, line);
}

static void add_message(ErrorLog *log, const char *line) {
    size_t used = log->frames ? 0 : strlen(log->exception);
    log->exception[used] = '\0';
    if (strstr(line, "Exception") || strstr(line, "Error"))
        snprintf(log->exception, sizeof log->exception, "%s", line);
    else if (used > 0)
        snprintf(log->exception + used, sizeof log->exception - used, "%s%s",
                 log->exception[used - 1] == ' ' ? "" : " ", line);
    snprintf(log->headline, sizeof log->headline, "%.*s", LINE_LENGTH, line);
    log->frames = 0;
    log->has_own_frame = false;
}

static void add_frame(ErrorLog *log, const char *frame) {
    if (++log->frames == 1 && *log->exception)
        snprintf(log->headline, sizeof log->headline, "%s", log->exception);
    if (log->has_own_frame || text_after(frame, "at java.") || text_after(frame, "..."))
        return;
    size_t used = strlen(log->headline);
    snprintf(log->headline + used, sizeof log->headline - used, " %s", frame);
    log->has_own_frame = true;
}

void error_log_add(ErrorLog *log, const char *line) {
    if (!*line || text_after(line, "Node.js v")) // with which it signs every stack trace
        return;
    const char *frame = as_stack_frame(line);
    if (frame)
        add_frame(log, frame);
    else
        add_message(log, line);
    if (log->frames <= FRAMES_KEPT)
        append_line(log, line);
}
