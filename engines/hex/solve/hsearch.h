// Anshelevich's H-search, which builds virtual connections out of smaller ones.
#pragma once

#include "solve/connection.h"

// Working memory, for one thread.
typedef struct HSearch HSearch;

// A run ends at `deadline`, a time of now_ms(), with what it has found. Release it with free().
HSearch *hsearch_new(double deadline);

// Adds to `found`, and builds on the links that are `known`. A side that is to move needs only a
// semi connection, so its search ends at the first.
void hsearch_run(HSearch *hsearch, const Graph *graph, int side, bool is_to_move,
                 const EdgeLinks *known, EdgeConnections *found);

// The full connections from an edge to a group that the last run found.
void hsearch_list_links(const HSearch *hsearch, EdgeLinks *links);
