// A position as the solver sees it: the empty cells, numbered in order, and for each side which of
// them touch, directly or by way of one of its groups.
#pragma once

#include "rules.h"

// A set of those numbers. The last two stand for a side's edges.
typedef uint128_t Set;
enum { GRAPH_CELLS = 126, NEAR_EDGE = 126, FAR_EDGE = 127, MOST_GROUPS = 64, NO_GROUP = 0xFF };

typedef struct {
    int count;
    Move cells[GRAPH_CELLS];
    Set neighbours[128];
    // The empty cells next to each group. Groups 0 and 1 hold the edges.
    Set liberties[2][MOST_GROUPS];
    int group_count[2];
    uint8_t group_of[MOVE_SPACE]; // for each stone; NO_GROUP if its group is not listed
    Set touches[2][128];          // each also touches itself
} Graph;

// The position must have at most GRAPH_CELLS empty cells. The graph of a won game says only that.
void graph_build(Graph *graph, const Position *position);

// Equal for positions that play alike, wherever their stones are. The game must not be over.
uint128_t graph_hash(const Graph *graph, int side);

static inline Set graph_all(const Graph *graph) {
    return wide_bit(graph->count) - 1;
}

static inline bool graph_is_won(const Graph *graph, int side) {
    return graph->touches[side][NEAR_EDGE] & wide_bit(FAR_EDGE);
}

Cells cells_of_set(const Graph *graph, Set set);
Set set_of_cells(const Graph *graph, const Cells *cells);

// Puts a side's stones on those cells of a position.
void graph_give(const Graph *graph, Set set, int side, Position *position);
