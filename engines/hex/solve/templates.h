// Edge templates, learnt as the search goes. A template is a proof cut down to the stones and the
// empty cells that it needs, so it holds in every position that has those, whatever else is there.
// It joins an edge to the other edge or to a group. With a stone missing it is a semi connection.
#pragma once

#include "engines/core/mcts/hooks.h"
#include "solve/connection.h"

// A set of cells of a board of up to TEMPLATE_BOARD rows. Larger boards go without templates.
typedef uint128_t Shape;
enum { TEMPLATE_BOARD = 11, SHAPE_CELLS = TEMPLATE_BOARD * TEMPLATE_BOARD };

// Rows and columns count from 0 here.
static inline Shape shape_at(int row, int col) {
    return wide_bit(row * TEMPLATE_BOARD + col);
}

Shape shape_of(const Cells *cells, int size);

typedef struct {
    Shape stones;
    Shape zone;   // the stones and the carrier: the opponent must have nothing there
    Shape target; // the stones that it joins to the edge; none if it joins the two edges
    uint8_t side, edge;
    uint8_t credit; // how many rounds of replacement it will outlast
} Template;

// All threads share it.
typedef struct TemplateStore TemplateStore;

// How many bytes it takes, at the end of the solver's memory.
size_t templates_share(const SolverMemory *memory);

// The store there, or NULL if the board is too large. It forgets what it knew of another size.
TemplateStore *templates_in(const SolverMemory *memory, int size);

// Whether a stored template does the same with no more.
bool templates_imply(TemplateStore *store, const Template *template);

void templates_add(TemplateStore *store, const Template *template);

typedef enum { EDGE_TO_EDGE, EDGE_TO_GROUP } TemplateReach;

// Lists the connections that a side's templates give it in a position. `store` may be NULL.
void templates_match(TemplateStore *store, const Position *position, const Graph *graph, int side,
                     TemplateReach reach, EdgeLinks *links);
