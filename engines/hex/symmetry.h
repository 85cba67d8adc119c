// Hex's one symmetry: a half turn leaves each side its own edges.
#pragma once

#include "rules.h"

// Equal for a position and its half turn.
uint64_t canonical_key(const Position *position);
