// Colour and cursor codes, for output that goes to a terminal.
#pragma once

#include <stdio.h>

#include "protocol/base/base.h"

// Whether the stream is a terminal that understands escape codes.
bool is_terminal(FILE *out);

// A side's number is its ink.
typedef enum { INK_P1, INK_P2, INK_FAINT, INK_GOAL, INK_PLAIN } Ink;

// Prints in colour on a terminal, unless NO_COLOR is set.
PRINTF_LIKE(3) void paint(FILE *out, Ink ink, const char *format, ...);

// The text between blanks, or between brackets if it is marked.
void paint_cell(FILE *out, Ink ink, const char *text, bool marked);

// One line of progress on standard error, rewritten in place at most ten times a second. It shows
// only on a terminal. Erase it before printing anything else.
PRINTF_LIKE(1) void status_line_show(const char *format, ...);
void status_line_erase(void);
