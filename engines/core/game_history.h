// The game so far. Every position stays where it is, since a game with repetition looks back.
#pragma once

#include "engines/core/game.h"

typedef struct GameHistory {
    Position position;
    struct GameHistory *before;
} GameHistory;

// A new game from a fen, or from the start if `fen` is NULL. Returns NULL on failure.
GameHistory *game_history_start(const Words *fen, Error *error);

// Plays all the moves, or none of them.
bool game_history_play(GameHistory **history, Words moves, Error *error);

void game_history_free(GameHistory *history);

// NO_MOVE, with the cause, unless `text` names a legal move.
Move legal_move_named(const Position *position, const char *text, Error *error);
