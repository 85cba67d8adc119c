// The lightest order in which to place the tiles of one connection.
#pragma once

#include "path/path.h"

enum {
    TILE_TOUCHES = 1, // it touches the opponent
    TILE_ROOTED = 2   // it touches a stone or an edge of its own side, so it can be placed first
};

// A connection's new tiles, from one edge to the other.
typedef struct {
    Move cells[MAX_CELLS];
    uint8_t kinds[MAX_CELLS];
    int length;
} Chain;

// If some order weighs less than `*weight`, puts the lightest in `plan` and updates `*weight`.
// `placed` tiles came before the chain's.
void schedule_chain(Worker *worker, const Chain *chain, int placed, Cost *weight, Plan *plan);
