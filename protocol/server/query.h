// `query`: one-line answers about the position and the game.
#pragma once

#include "protocol/server/service.h"

// Prints `response` and the answer, or refuses and prints nothing.
bool query_answer(const Service *engine, FILE *out, const char *name, Error *error);
