// The commands `position` and `moves`. Runners send the whole game before each move, so a command
// that extends the last one plays only its new moves.
#pragma once

#include "protocol/server/reply.h"
#include "protocol/server/service.h"

// The last `position` command, while the engine's board is still its result.
typedef struct {
    const Service *engine;
    char *text;
    size_t words;
} LastPosition;

// Each takes the words after the command's name.
bool position_obey(LastPosition *last, Reply *reply, Words words, Error *error);
bool position_obey_moves(LastPosition *last, Words moves, Error *error);

// Call it whenever something else may have changed the board or its rules.
void position_forget(LastPosition *last);
