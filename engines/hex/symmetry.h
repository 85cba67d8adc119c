// Hex's one symmetry: a half turn leaves each side its own edges.
#pragma once

#include "rules.h"

static inline int turned_cell(const Position *position, int cell) {
    return cell_at(position->size + 1, position->size + 1) - cell;
}

void half_turn(Position *image, const Position *position);

// Equal for a position and its half turn.
uint64_t canonical_key(const Position *position);
