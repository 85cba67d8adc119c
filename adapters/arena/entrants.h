// `-entrants DIR`: a player for each submission in a folder.
#pragma once

#include "adapters/cli/pairs.h"
#include "adapters/game/protos.h"

// Adds a NAME=PATH pair for each, in order of name, and warns of files that it leaves out. `form`
// is what the game's course hands in; if it is NULL, any program will do.
bool entrants_find(const char *folder, const Proto *form, Pairs *found, Error *error);
