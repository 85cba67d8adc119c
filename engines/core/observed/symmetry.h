// What follows from a game's `position_mirror`. With none, the only image is the position itself.
#pragma once

#include "engines/core/game.h"

// Mirrors a position and one of its moves, in place. The image has no history, so this is also safe
// for a position that was stored.
void apply_symmetry(Position *position, Move *move, int symmetry);

// Game's `canonical_key` and `mirror`. They leave out the images in which the other side moves.
uint64_t least_key(const Position *position);
void first_image(Position *image, const Position *position);
