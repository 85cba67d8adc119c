// The game so far. Every position stays where it is, since a game with repetition looks back.
#pragma once

#include "engines/core/game.h"

typedef struct History {
    Position position;
    struct History *before;
} History;

// A new game from a fen, or from the start if `fen` is NULL. Returns NULL on failure.
History *history_start(const Words *fen, Error *error);

// Plays all the moves, or none of them.
bool history_play(History **history, Words moves, Error *error);

void history_free(History *history);

// NO_MOVE, with the cause, unless `text` names a legal move.
Move legal_move_named(const Position *position, const char *text, Error *error);
