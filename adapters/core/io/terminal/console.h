// A person's lines from standard input, be it a terminal, a pipe or a file. The main loop runs
// meanwhile, and nothing is taken until it is asked for, so a script may type ahead. At a
// terminal, lines can be edited and recalled.
#pragma once

// `line` has no blanks around it and no control codes. It is NULL once the input has ended.
typedef void (*OnConsoleLine)(void *context, const char *line);

// Prints the prompt, and later calls `on_line` once, from the loop. Replaces any earlier request.
// A line that was not typed at a terminal is echoed, so that the output reads as a dialogue.
void console_request(const char *prompt, OnConsoleLine on_line, void *context);

// Withdraws the request, if there is one.
void console_cancel(void);

// The same, waiting; so not for use inside a callback of the main loop. The caller frees the line.
// Returns NULL at the end of the input, or on an interruption.
char *console_prompt(const char *prompt);

// Call once, before the subcommand returns.
void console_close(void);
