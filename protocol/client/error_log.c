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

void error_log_add(ErrorLog *log, const char *line) {
    if (!*line)
        return;
    const char *frame = as_stack_frame(line);
    size_t used = strlen(log->headline);
    log->frames = frame ? log->frames + 1 : 0;
    if (!frame)
        snprintf(log->headline, sizeof log->headline, "%.*s", LINE_LENGTH, line);
    else if (log->frames == 1)
        snprintf(log->headline + used, sizeof log->headline - used, " %s", frame);
    if (log->frames <= FRAMES_KEPT)
        append_line(log, line);
}
