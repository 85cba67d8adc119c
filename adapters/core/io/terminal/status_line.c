#include "adapters/core/io/terminal/status_line.h"

#include "adapters/core/io/terminal/terminal.h"
#include "adapters/core/io/text/print.h"

enum { REDRAW_MS = 100 };

static bool shown;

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
    shown = true;
}

void status_line_erase(void) {
    if (shown)
        fputs("\r\033[K", stderr);
    shown = false;
}
