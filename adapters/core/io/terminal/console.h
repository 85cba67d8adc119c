// A person's lines from standard input, be it a terminal, a pipe or a file. The main loop runs
// meanwhile, and nothing is taken until it is asked for, so a script may type ahead. At a
// terminal, lines can be edited and recalled.
#pragma once

#include "adapters/core/io/future.h"

// Prints the prompt, and asks for a line in place of any earlier request. It fails once the input
// has ended. A line that was not typed at a terminal is echoed, so that the output reads as a
// dialogue.
Future *console_request(const char *prompt);

// The last line, with no blanks around it and no control codes. It lasts until the next.
char *console_line(void);

// Withdraws the request, if there is one.
void console_cancel(void);

// Call once, before the subcommand returns.
void console_close(void);
