// Starts the program of a player. How that is done is up to the layer above: `plywood` installs a
// launcher that builds submissions, and adds the sandbox and the limits.
#pragma once

#include "adapters/core/game/seats/player.h"
#include "protocol/client/process.h"

// Returns NULL if the program cannot be started. `rules` may be NULL.
typedef Process *Launcher(const Player *player, const Pairs *rules, ProcessSetup setup,
                          Error *error);

void launcher_install(Launcher *launcher);

Launcher launch_player;

// Starts a command as it is written.
Process *launch_command(struct event_base *base, const char *command, const ProcessSetup *setup,
                        Error *error);
