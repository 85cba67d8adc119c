// Virtual connections, by Anshelevich's H-search. Two places are *fully* connected if a side can
// join them even when the other moves first, and *half* connected if it needs the first move, the
// key. The empty cells that this takes are the connection's carrier.
#pragma once

#include "solve/graph.h"

// What one side has between its two edges.
typedef struct {
    bool full, half;
    int key;       // of the smallest half connection
    Set smallest;  // the carrier of that, or of the full connection if there is one
    Set must_play; // the cells that are in every half connection: any other move loses to one
    Set reasons;   // the carriers that show it
} Links;

// Working memory, for one thread.
typedef struct Connector Connector;
Connector *connector_new(void); // release it with free()

// A side that is to move needs only a half connection, so the search ends at the first.
Links find_links(Connector *connector, const Graph *graph, int side, bool is_to_move);
