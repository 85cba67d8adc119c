// A rule, such as Hex's Size, that was given as an engine option.
#pragma once

#include "adapters/core/arena/roster.h"

// Adds to `rules` each one that every player has with the same value. Fails on any other, since
// its players would not be playing the same game. Starts the referee, to ask which options are
// rules.
bool roster_share_rules(const Roster *roster, const char *referee, Pairs *rules, Error *error);
