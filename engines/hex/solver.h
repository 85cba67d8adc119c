// `go solve` for Hex: df-pn on all threads.
#pragma once

#include "engines/core/search/search.h"

void solver_search(Search *search);
