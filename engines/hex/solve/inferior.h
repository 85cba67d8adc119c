// Cells that need not be searched. No patterns are stored: all follow from one fact, that a cell
// whose neighbours already touch each other is on no shortest path, so its colour cannot matter.
//
//   dead        its colour cannot matter
//   vulnerable  one reply, its killer, would make it dead. If any move wins, one that is not does.
//   captured    two cells that are each other's killers: the side that kills may as well have both
#pragma once

#include "solve/graph.h"

typedef struct {
    Cells captured[2];
    Set killers[2][GRAPH_CELLS]; // the moves by which a side would make each cell dead
} Inferior;

// Fill-in: puts stones on the dead and captured cells. That does not change who wins, whoever is to
// move. The graph and the killers are those of the filled position.
void fill_in(Position *position, Graph *graph, Inferior *inferior);
