// The engine as the protocol sees it: a game in progress and the commands that act on it.
#pragma once

#include "protocol/server/server.h"

// Call once. The engine starts with its default options, at the start position.
const Service *engine_init(void);
