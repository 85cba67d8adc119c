// One line of progress on standard error, rewritten in place. It shows only on a terminal.
#pragma once

#include "protocol/base/base.h"

// Call it as often as you like: it redraws ten times a second at most.
PRINTF_LIKE(1) void status_line_show(const char *format, ...);

// Call it before printing anything else.
void status_line_erase(void);
