// What the tuned alpha-beta knows about Labyrinth. Nearly all of it is in duel.c.
#pragma once

#include "engines/core/game.h"

// Moves towards the destination first.
#define HAS_HOOK_MOVES
static inline int hook_moves(const Position *position, RatedMove *moves) {
    Move legal[MAX_MOVES];
    int count = position_moves(position, legal), from = position->at[position->side];
    for (int i = 0; i < count; i++) {
        int to = legal[i] < DIRECTIONS * WALL ? target_of(position, from, legal[i]) : from;
        int gain = manhattan(from, position->goal) - manhattan(to, position->goal);
        moves[i] = (RatedMove){legal[i], 2048 * gain};
    }
    return count;
}

// Bounds on the mover's score in an unfinished duel. They nearly always meet.
#define HAS_HOOK_BOUNDS
Bounds hook_bounds(const Position *position, int ply);

// A key that leaves out the cells which neither traveller can reach.
#define HAS_HOOK_KEY
TTKey hook_key(const Position *position);
