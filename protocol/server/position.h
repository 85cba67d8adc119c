// The commands `position` and `moves`. Runners send the whole game before each move, so a command
// that extends the last one plays only its new moves.
#pragma once

#include "protocol/server/service.h"

// Each takes the words after the command's name.
bool position_obey(const Service *engine, Words words, Error *error);
bool position_obey_moves(const Service *engine, Words moves, Error *error);

// Call it whenever something else may have changed the board or its rules.
void position_forget(void);
