// Virtual connections, by Anshelevich's H-search. Two places have a *full* connection if a side can
// join them even when its opponent moves first. They have a *semi* connection if the side needs the
// first move, which is called the key. The empty cells that a connection uses are its carrier.
#pragma once

#include "solve/graph.h"

// What one side has between its two edges.
typedef struct {
    bool full, semi;
    int key;       // of the smallest semi connection
    Set smallest;  // the carrier of that, or of the full connection if there is one
    Set must_play; // the cells that are in every semi connection: any other move loses to one
    Set carriers;  // the carriers of the semi connections that narrowed `must_play`
} EdgeConnections;

// Working memory, for one thread.
typedef struct HSearch HSearch;

// A run ends at `deadline`, a time of now_ms(), with what it has found. Release it with free().
HSearch *hsearch_new(double deadline);

// A side that is to move needs only a semi connection, so the search ends at the first.
EdgeConnections hsearch_run(HSearch *hsearch, const Graph *graph, int side, bool is_to_move);
