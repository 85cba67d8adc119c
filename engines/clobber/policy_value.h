// Who is ahead, and which moves look best: by the values of the small groups where those decide it,
// and otherwise by the net.
#pragma once

#include "engines/core/mcts/hooks.h"

void policy_value_of(const Position *position, PolicyValue *evaluation);

// The value, as a score for the mover.
int learned_score(const Position *position);
