// Gobblet's solver.
#pragma once

#include "engines/core/search/search.h"

// Answers `go solve`. It proves wins and losses; a draw is beyond it.
void solver_search(Search *search);
