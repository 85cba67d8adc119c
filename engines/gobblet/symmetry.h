// The 32 ways to rearrange the board that keep its ten lines: besides turning and mirroring it, one
// can exchange the inner rows and columns, or turn it inside out.
#pragma once

#include "rules.h"

enum { SYMMETRIES = 32, QUARTER_TURN = 24 };

// Where each symmetry takes a cell, and where it takes it from.
extern uint8_t CELL_IMAGE[SYMMETRIES][CELLS], CELL_ORIGIN[SYMMETRIES][CELLS];

void symmetry_init(void);

// The position rearranged, without its past.
Position position_image(const Position *position, int symmetry);

// Hashes one chosen image of the position, the same one for nearly all of its images.
TTKey symmetric_key(const Position *position);

// Equal for all the images of a position. It is slower than symmetric_key.
uint64_t canonical_key(const Position *position);
