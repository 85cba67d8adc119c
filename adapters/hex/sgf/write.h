// Writes a Hex game as SGF.
#pragma once

#include "adapters/core/records/game_format.h"
#include "adapters/hex/sgf/game.h"

typedef enum { SGF_HEXGUI, SGF_OLD_HEXGUI, SGF_LITTLE_GOLEM } SgfStyle;

// The game must be legal. `notes` is NULL, or has one for each move. A failure writes nothing.
bool sgf_write_game(FILE *out, const HexGame *game, SgfStyle style, const MoveNote *notes,
                    Error *error);
