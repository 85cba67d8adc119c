// A problem that a person wrote, in a file or at a prompt.
#pragma once

#include "adapters/core/game/referee.h"

// Turns the lines of a board into a fen for the caller to free. An error names row and column.
typedef char *(*BoardReader)(Words lines, Error *error);

// The lines of a text that count: without blanks around them, empty ones or comments.
Words instance_lines(const char *text);

// Each returns a fen that the referee accepts, for the caller to free; or NULL. Lines that start
// with ';' are comments.
char *instance_from_file(const char *path, BoardReader read, Referee *referee, Error *error);

// Explains a mistyped board and asks for it again, until the input ends.
char *instance_from_prompt(const char *help, BoardReader read, Referee *referee, Error *error);
