// The rules of a job are those that the user gave, and for the rest the referee's own. An engine
// may have been started with others, as by its --config.
#pragma once

#include "adapters/core/game/referee.h"
#include "adapters/core/game/seats/player.h"

// These need a referee that has given a ruling.

// From now on, each engine of this player is set to the referee's rules when it starts.
void job_rules_bind(Player *player, const Referee *referee);

// Adds to `rules` those in which the referee departs from our own engine for the game, so that
// records and proofs name them.
void job_rules_complete(Pairs *rules, const Referee *referee, const char *game);

// Fails if the referee's position is a problem for one player.
bool job_rules_check_two_players(Referee *referee, const char *game, Error *error);
