// Turns and mirror images. Bit 0 of an image flips the rows, bit 1 the columns, and bit 2 then
// exchanges the two.
#pragma once

#include "rules.h"

enum { IMAGES = 8 };

// Equal for stones that make the same figure, wherever it lies and whichever way it faces.
TTKey figure_key(const Position *board, Cells own, Cells other, uint64_t seed);

// The image of a position, with White as the mover. Returns false if it would be too wide.
bool position_image(Position *seen, const Position *position, int image);

// For `query mirror`: the image that has least in common with the position.
void position_mirror(Position *image, const Position *position);

// Equal for a position and all its mirror images.
uint64_t canonical_key(const Position *position);
