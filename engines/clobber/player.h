// Clobber's `best` agent.
#pragma once

#include "engines/core/search/search.h"

void player_search(Search *search);

// Unpacks the weights and loads the tablebase, so that the first move need not.
void player_prepare(Search *search);
