// Clobber's `best` agent.
#pragma once

#include "engines/core/search/search.h"

void player_search(Search *search);
