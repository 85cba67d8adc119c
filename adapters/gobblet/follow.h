// Follows a game on the manager's word. The referee holds the game, stack heights and all.
#pragma once

#include "adapters/core/game/referee.h"

// Forgets the game's history, and with it any repetition.
bool follow_from_here(Referee *referee, Error *error);

// Plays a move that the manager relayed. One that our rules refuse is set up by fen, with a
// warning. Returns false, and changes nothing, if it cannot be a move of the side to move.
bool follow_move(Referee *referee, const char *move, Error *error);

bool follow_take_back(Referee *referee, Error *error);
