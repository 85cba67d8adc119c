#include "adapters/core/io/terminal/console.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "adapters/core/io/loop.h"
#include "adapters/core/io/terminal/line_editor.h"
#include "protocol/base/text.h"
#include "protocol/client/channel.h"

enum { LONGEST_LINE = 1 << 16 };

static struct {
    LineEditor *editor; // at a terminal
    Channel *channel;   // otherwise
    Timer backlog;      // gives what is known already: `rest`, or the end
    char *rest;         // what followed a lone CR, which ends a line too
    bool ended;
    OnConsoleLine on_line;
    void *context;
} console;

static void answer(const char *line) {
    OnConsoleLine on_line = console.on_line;
    console_cancel();
    if (!line || !isatty(STDIN_FILENO))
        puts(line ? line : "");
    on_line(console.context, line);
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
    if (console.on_line && rest) {
        on_typed(context, rest);
        free(rest);
    } else if (console.on_line) {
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
    if (!(console.editor = line_editor_open(on_edited)))
        console.channel = channel_open(loop_main(), STDIN_FILENO, -1, &setup);
    timer_init(&console.backlog, loop_main(), give_backlog, NULL);
}

void console_request(const char *prompt, OnConsoleLine on_line, void *context) {
    if (!console.editor && !console.channel)
        open_console();
    console.on_line = on_line;
    console.context = context;
    if (console.editor && !console.ended)
        line_editor_start(console.editor, prompt);
    else
        fputs(prompt, stdout);
    fflush(stdout);
    if (console.channel)
        channel_pause(console.channel, console.rest != NULL);
    if (console.ended || console.rest)
        timer_set(&console.backlog, 0);
}

void console_cancel(void) {
    console.on_line = NULL;
    if (console.editor)
        line_editor_stop(console.editor);
    if (console.channel)
        channel_pause(console.channel, true);
}

typedef struct {
    bool done;
    char *line;
} Awaited;

static void keep_line(void *context, const char *line) {
    *(Awaited *)context = (Awaited){true, line ? text_copy(line) : NULL};
}

char *console_prompt(const char *prompt) {
    Awaited awaited = {0};
    console_request(prompt, keep_line, &awaited);
    loop_until(loop_main(), &awaited.done, INFINITY);
    console_cancel();
    console.context = NULL;
    return awaited.line;
}

void console_close(void) {
    if (!console.editor && !console.channel)
        return;
    line_editor_close(console.editor);
    channel_close(console.channel);
    timer_free(&console.backlog);
    console.editor = NULL;
    free(console.rest);
    console.rest = NULL;
    console.channel = NULL;
    console.on_line = NULL;
}
