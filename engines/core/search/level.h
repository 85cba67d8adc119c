// The option Level: weaker play for people.
#pragma once

#include "engines/core/search/search.h"

enum { FULL_STRENGTH = 10 };

// A lower level errs as people do: it looks less far ahead, and overlooks some of its moves.
void level_weaken(Search *search, int level);
