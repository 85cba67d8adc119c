// `go perft`: counts sequences of moves, to test the rules against known numbers.
#pragma once

#include "engines/core/search/search.h"
#include "protocol/server/reply.h"

// Prints how many sequences of exactly `depth` moves start with each candidate, and their total.
void perft_divide(Reply *reply, Search *search, int64_t depth);
