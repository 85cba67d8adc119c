// What records say of a player, so that a resumed match can tell whether it is still the same.
#pragma once

#include "adapters/core/game/seats/player.h"

// Adds the keys that decide how it plays. A submission may come again under another path, or as
// another kind of program, so those are left out.
void player_describe(const Player *player, Pairs *settings);

// A hash of its files, or 0 if there is nothing to go by.
uint64_t player_content(const Player *player);

// For the settings of a record. The second leaves out a setting that is off.
PRINTF_LIKE(3) void describe(Pairs *settings, const char *name, const char *format, ...);
void describe_number(Pairs *settings, const char *name, int64_t number, int64_t off);
