// Who is ahead, and which moves look best, by atomic weight: exact for small groups, and learned
// for large ones.
#pragma once

#include "engines/core/mcts/hooks.h"
#include "patterns.h"

// The more stones are left in large groups, the less a lead is worth.
float log_odds_per_up(int large_stones);

// The mover's lead in ups, counting the move, if the large groups have that weight.
float lead_of(const Sum *sum, float large_weight);

// The mover's chance. It sets `windows` to those of the large groups.
float chance_in(const Sum *sum, Windows *windows);

void policy_value_of(const Position *position, PolicyValue *evaluation);

// The value, as a score for the mover.
int learned_score(const Position *position);
