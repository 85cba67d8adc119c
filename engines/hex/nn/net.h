// Hex's policy and value, from a residual net and a cache of its answers.
#pragma once

#include "engines/core/mcts/hooks.h"

// The option EvalFile. While it is empty, the built-in net is used.
extern char *eval_file;

void net_init(void);

// Loads the net that `eval_file` names. On failure the net in use stays.
bool net_load(Error *error);

// The net knows nothing of the swap, so the moves are the empty cells.
void net_evaluate(const Position *position, PolicyValue *evaluation);
