// Turns a command into a list of arguments, as a shell would but without running one.
#pragma once

#include "protocol/base/words.h"

// Honours quotes and backslashes, and expands nothing. Appends to `words`.
bool shell_split(const char *text, Words *words, Error *error);

// Like shell_split. A bare program name is looked for beside `plywood` first, and then on PATH.
bool command_split(const char *command, Words *argv, Error *error);

// One command from arguments: a single one as it is, several with quotes. `texts` keeps the result.
const char *shell_join(Words arguments, Words *texts);

// The command that runs `program` in the folder `dir`, which may be NULL, with more arguments. As
// in fastchess, a file of that name in the folder comes first. `texts` keeps the result.
const char *command_with(const char *program, const char *dir, Words arguments, Words *texts);

// The command of our own engine for a game. `texts` keeps the result.
const char *engine_of_game(const char *game, Words *texts);
