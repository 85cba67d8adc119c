// POST /api/analyse: an engine's best lines, streamed while it thinks. Hanging up stops it.
#pragma once

#include "adapters/web/http.h"
#include "adapters/web/site.h"

enum { MOST_ANALYSES = 64 };

void analysis_request(const Site *site, const Request *request);
void analyses_close(void);
