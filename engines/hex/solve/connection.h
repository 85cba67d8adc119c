// Virtual connections. Two places have a *full* connection if a side can join them even when its
// opponent moves first. They have a *semi* connection if the side needs the first move, which is
// called the key. The empty cells that a connection uses, its key included, are its carrier.
#pragma once

#include "solve/graph.h"

// The ends of a connection are empty cells by their numbers, and then a side's groups.
enum { FIRST_GROUP = 128, NO_KEY = -1, MOST_EDGE_SEMIS = 64, MOST_LINKS = 256 };

// A connection from one of a side's edges, 0 or 1, to a cell or a group.
typedef struct {
    Set carrier;
    int16_t edge, end;
    int16_t key; // NO_KEY if it is full
} EdgeLink;

typedef struct {
    int count;
    EdgeLink each[MOST_LINKS];
} EdgeLinks;

// What one side has between its two edges.
typedef struct {
    bool full;
    Set smallest;  // the carrier of the smallest full connection, or else of the smallest semi
    int key;       // of that
    Set must_play; // the cells that are in every semi connection: any other move loses to one
    int semi_count;
    Set semis[MOST_EDGE_SEMIS];
} EdgeConnections;

static inline void edge_connections_clear(EdgeConnections *found, Set must_play) {
    found->full = false;
    found->semi_count = 0;
    found->must_play = must_play;
}

// Whether the side wins if it is to move.
static inline bool edge_connections_any(const EdgeConnections *found) {
    return found->full || found->semi_count > 0;
}

// The last half of the room is kept for semis that narrow the must-play region.
static inline void edge_connections_add(EdgeConnections *found, Set carrier, int key) {
    bool is_full = key == NO_KEY;
    if (found->full && !is_full)
        return;
    if (!edge_connections_any(found) || is_full > found->full ||
        count_wide(carrier) < count_wide(found->smallest)) {
        found->smallest = carrier;
        found->key = key;
    }
    found->full = is_full;
    if (!is_full && found->semi_count < MOST_EDGE_SEMIS / (found->must_play & ~carrier ? 1 : 2)) {
        found->semis[found->semi_count++] = carrier;
        found->must_play &= carrier;
    }
}
