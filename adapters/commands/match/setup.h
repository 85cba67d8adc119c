// The settings that a match keeps in its records.
#pragma once

#include "adapters/commands/match/settings.h"
#include "adapters/core/arena/tournament.h"

// Fills the tournament's `setup`, and each entrant's `settings` and `content`. Returns a hash of
// everything that decides the games, which is the same for each shard on any machine.
uint64_t match_describe(const MatchSettings *settings, Tournament *tournament);
