#include "adapters/core/io/terminal/terminal.h"

#include <stdlib.h>

#include "adapters/core/io/text/print.h"
#include "protocol/os/standard_streams.h"

enum { REDRAW_MS = 100 };

static bool status_is_shown;

bool is_terminal(FILE *out) {
    const char *kind = getenv("TERM");
    return stream_is_terminal(out) && !(kind && text_equal(kind, "dumb"));
}

void paint(FILE *out, Ink ink, const char *format, ...) {
    // Red and cyan differ for most colour-blind people, and show on light and dark screens.
    static const char *const CODES[] = {"1;31", "1;36", "2", "1;32"};
    const char *no_colour = getenv("NO_COLOR");
    bool coloured = ink != INK_PLAIN && !(no_colour && *no_colour) && is_terminal(out);
    if (coloured)
        fprintf(out, "\033[%sm", CODES[ink]);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(out, format, arguments);
    va_end(arguments);
    if (coloured)
        fputs("\033[0m", out);
}

void paint_cell(FILE *out, Ink ink, const char *text, bool marked) {
    fputc(marked ? '[' : ' ', out);
    paint(out, ink, "%s", text);
    fputc(marked ? ']' : ' ', out);
}

void status_line_show(const char *format, ...) {
    static double next_draw;
    if (now_ms() < next_draw)
        return;
    next_draw = now_ms() + REDRAW_MS;
    if (!is_terminal(stderr))
        return;
    Error line;
    ERROR_FROM_ARGUMENTS(&line, format);
    // Wrapping is off while it draws, so that a long line is still erased whole.
    fprintf(stderr, "\r\033[K\033[?7l%s\033[?7h", line.text);
    status_is_shown = true;
}

void status_line_erase(void) {
    if (status_is_shown)
        fputs("\r\033[K", stderr);
    status_is_shown = false;
}
