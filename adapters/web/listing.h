// A page of a file's games, with the standings.
#pragma once

#include "adapters/web/game_index.h"
#include "adapters/web/request.h"

// The query may have `player`, `outcome` and `before`.
void reply_listing(const Request *request, GameIndex *index, const char *name);
