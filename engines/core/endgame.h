// An exact win-or-loss search, for games in which the sides alternate and there is no draw.
//
// A game's hints.h gives it:
//
//   int      hint_moves(position, moves)    the moves that can matter, rated
//   uint64_t hint_hash(position)            equal only for positions with the same outcome
#pragma once

#include "engines/core/search.h"
#include "engines/core/table.h"

enum { UNPROVED = 0 };

// Returns a decisive score, whose distance is an upper bound; or UNPROVED if `budget` nodes were
// not enough. The table keeps what was proved on the way, so a second attempt goes on from there.
int endgame_prove(Worker *worker, const Table *table, const Position *position, int64_t budget);
