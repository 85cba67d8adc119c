// Depth-first proof-number search, on top of inferior cells and virtual connections.
#pragma once

#include "engines/core/guide.h"

// Works on an unfinished game for at most `budget` new positions, and goes on from there if it is
// called again. A win always comes with a move.
void prove(Worker *worker, const Span *table, const Position *position, int64_t budget,
           Finding *finding);
