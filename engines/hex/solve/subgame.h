// Decomposition. Suppose that a side has a full connection from one edge to a group. Its opponent
// can probe that link at every turn of the fight for the other edge, which multiplies the search.
// In the *subgame* the link is played out: a path through it goes to its owner, and the rest to the
// opponent. The owner gets no more than the link guarantees, so a win there is a win in the game.
#pragma once

#include "solve/connection.h"

typedef struct {
    Set link;  // its carrier
    Set path;  // goes to its owner
    Set walls; // go to the opponent: the rest of the link, and whatever else the path would touch
} Subgame;

// Plays out the one of a side's full links that takes the most `open` moves from its opponent.
// Returns false if none is worth it.
bool subgame_choose(Subgame *subgame, const Graph *graph, int side, const EdgeLinks *links,
                    Set open);

// Puts its stones on a position in which the graph's cells are empty.
void subgame_play(const Subgame *subgame, const Graph *graph, int side, Position *position);
