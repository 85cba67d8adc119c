// /api/games: the rooms, who may do what in each, and those who wait to hear of a change.
#pragma once

#include "adapters/web/http.h"
#include "adapters/web/site.h"

void lobby_open(const Site *site);
void lobby_close(void);

// POST /api/games. Answers with the room's id, and its owner's token.
void lobby_create(const Request *request);

// A POST acts. A GET answers with the state, as soon as it is newer than `?after=VERSION`.
void lobby_visit(const char *id, const Request *request);
