// The commands that search or build tables, and so must listen for `stop` as they work.
#pragma once

#include "engines/core/game.h"
#include "protocol/server/server.h"

bool go(Server *server, const Position *position, const Limits *limits, double asked_at,
        Error *error);

// Runs one of the game's jobs, such as `build`, for games like this position.
void run_job(Server *server, void (*job)(Search *search), const Position *position);
