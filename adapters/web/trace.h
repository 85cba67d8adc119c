// POST /api/trace: the positions along a line, and the legal moves at its end.
#pragma once

#include "adapters/game/referee.h"
#include "adapters/web/http.h"
#include "adapters/web/site.h"

void trace_request(const Site *site, const Request *request);
void traces_close(void);

// As the page knows a position. `with_moves` adds the legal ones.
json_t *position_json(const Situation *situation, bool with_moves);
