// Hex's two ways to answer `go`.
#pragma once

#include "engines/core/search/search.h"

// Proves the result, on all threads.
void solve_search(Search *search);

// The tree search, and then a quick way home if it proves a win.
void play_search(Search *search);
