// Gobblet's opening book. An entry serves all 32 images of its position.
#pragma once

#include "engines/core/game.h"

void opening_book_init(void);

// The book's move in this position, or NO_MOVE.
Move opening_book_move(const Position *position);
