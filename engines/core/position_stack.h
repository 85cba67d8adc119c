// The game so far, as a stack with the current position on top. Earlier positions never move in
// memory, since a game with a repetition rule points back at them.
#pragma once

#include "engines/core/game.h"

typedef struct PositionStack {
    Position position;
    struct PositionStack *below;
} PositionStack;

// A new game from a fen, or from the start if `fen` is NULL. Returns NULL on failure.
PositionStack *position_stack_new(const Words *fen, Error *error);

// Plays all the moves, or none of them.
bool position_stack_play(PositionStack **stack, Words moves, Error *error);

void position_stack_free(PositionStack *stack);

// NO_MOVE, with the cause, unless `text` names a legal move.
Move legal_move_named(const Position *position, const char *text, Error *error);
