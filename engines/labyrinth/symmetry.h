// The board's eight turns and mirror images.
#pragma once

#include "rules.h"

// Equal for a position and all its mirror images.
uint64_t canonical_key(const Position *position);

// For `query mirror`.
void position_mirror(Position *image, const Position *position);
