// `bench`: searches the game's fixed positions. The node count is a signature: it changes only when
// the search does.
#pragma once

#include "protocol/server/server.h"

void bench(Server *server);
