// The option Weights: an evaluation that needs no compiler, such as `store=100 mobility=20`.
#pragma once

#include "engines/core/game.h"

// Sets the weights of the terms that the text names, and leaves the others. NULL names none.
bool weights_parse(const char *text, int weights[TERM_COUNT], Error *error);
