#include "adapters/core/io/terminal/console.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/core/io/loop.h"
#include "adapters/core/io/terminal/line_editor.h"
#include "protocol/base/text.h"
#include "protocol/client/channel.h"
#include "protocol/os/descriptor.h"
#include "protocol/os/standard_streams.h"

enum { LONGEST_LINE = 1 << 16 };

static struct {
    bool edits;       // at a terminal
    Channel *channel; // otherwise
    Timer backlog;    // gives what is known already: `rest`, or the end
    char *rest;       // what followed a lone CR, which ends a line too
    char *line;
    bool asked, ended;
    Future request;
} console;

static void answer(const char *line) {
    console_cancel();
    if (!line || !stream_is_terminal(stdin))
        puts(line ? line : "");
    free(console.line);
    console.line = line ? text_copy(line) : NULL;
    future_settle(&console.request, line ? NULL : "the input has ended");
}

static void on_typed(void *context, char *line) {
    (void)context;
    char *rest = line;
    line = text_trim(text_skip_bom(strsep(&rest, "\r")));
    console.rest = rest && *rest ? text_copy(rest) : NULL;
    text_make_printable(line);
    answer(line);
}

static void give_backlog(void *context) {
    char *rest = console.rest;
    if (console.asked && rest) {
        on_typed(context, rest);
        free(rest);
    } else if (console.asked) {
        answer(NULL);
    }
}

static void on_end(void *context, const char *problem) {
    (void)problem;
    console.ended = true;
    give_backlog(context);
}

static void on_edited(char *line) {
    if (!line) {
        on_end(NULL, NULL);
        return;
    }
    channel_log("person", ">", line);
    on_typed(NULL, line);
}

static void open_console(void) {
    ChannelSetup setup = {"person", LONGEST_LINE, true, .on_line = on_typed, .on_end = on_end};
    if (!(console.edits = line_editor_open(on_edited)))
        console.channel = channel_open(loop_main(), descriptor_of(stdin), -1, &setup);
    timer_init(&console.backlog, loop_main(), give_backlog, NULL);
}

Future *console_request(const char *prompt) {
    if (!console.edits && !console.channel)
        open_console();
    console.asked = true;
    if (console.edits && !console.ended)
        line_editor_start(prompt);
    else
        printf("%s", prompt);
    fflush(stdout);
    if (console.channel)
        channel_pause(console.channel, console.rest != NULL);
    if (console.ended || console.rest)
        timer_set(&console.backlog, 0);
    return future_begin(&console.request);
}

void console_cancel(void) {
    console.asked = false;
    if (console.edits)
        line_editor_stop();
    if (console.channel)
        channel_pause(console.channel, true);
}

char *console_line(void) {
    return console.line;
}

void console_close(void) {
    if (!console.edits && !console.channel)
        return;
    console_cancel();
    if (console.edits)
        line_editor_close();
    channel_close(console.channel);
    timer_free(&console.backlog);
    free(console.rest);
    free(console.line);
    console.edits = false;
    console.channel = NULL;
    console.rest = console.line = NULL;
}
