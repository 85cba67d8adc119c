// Line editing and history at a terminal, from libedit. It takes one key at a time, so the main
// loop runs while a person types.
#pragma once

#include "protocol/base/base.h"

// `line` is NULL if the input has ended. The callback may change the line, and start the next.
typedef void (*OnEditedLine)(char *line);

// Returns false unless standard input and output are both a terminal.
bool line_editor_open(OnEditedLine on_line);
void line_editor_close(void);

// Prints the prompt, and edits one line.
void line_editor_start(const char *prompt);

// Drops any line that is being edited, and gives the terminal its usual mode back.
void line_editor_stop(void);
