// Hex's policy and value, from residual nets and a cache of their answers. The nets know nothing of
// the swap, so the moves are the empty cells.
#pragma once

#include "engines/core/mcts/hooks.h"

// The main net is the one that `EvalFile` replaces. The quick one is a tenth of its size, and
// serves the solver, whose many easy positions need no more.
typedef enum { MAIN_NET, QUICK_NET } WhichNet;

void net_init(void);
uint32_t nets_checksum(void);
void net_evaluate(WhichNet which, const Position *position, PolicyValue *evaluation);

// The main net's value, as a score for the mover.
int net_score(const Position *position);
