#include "solve/inferior.h"

// What it takes for a cell's neighbours all to touch each other, in one side's graph.
typedef struct {
    Set joiners;  // that side's stone on any of these would join them
    Set blockers; // the other side's stone on any of these would leave only those that do
    bool already;
} Clique;

static Clique find_clique(const Set *touches, int cell) {
    Set around = touches[cell] ^ wide_bit(cell);
    Clique clique = {~wide_bit(cell), around, true};
    FOR_EACH_WIDE_BIT (neighbour, around) {
        Set strangers = around & ~touches[neighbour];
        clique.joiners &= touches[neighbour];
        if (!strangers)
            continue;
        clique.already = false;
        clique.blockers &= wide_bit(neighbour) | (strangers & (strangers - 1) ? 0 : strangers);
        if (!clique.joiners && !clique.blockers)
            break;
    }
    return clique;
}

// Returns the cells that are dead already, by the side to which they are of no use.
static void find_killers(const Graph *graph, Inferior *inferior, Set useless[2]) {
    useless[BLACK] = useless[WHITE] = 0;
    for (int cell = 0; cell < graph->count; cell++) {
        Clique cliques[2] = {find_clique(graph->touches[BLACK], cell),
                             find_clique(graph->touches[WHITE], cell)};
        for (int side = BLACK; side <= WHITE; side++) {
            inferior->killers[side][cell] =
                (cliques[side].joiners | cliques[!side].blockers) & graph_all(graph);
            useless[side] |= cliques[side].already ? wide_bit(cell) : 0;
        }
    }
}

// More stones never bring a dead cell to life, so pairs that share no cell can be taken together.
static Set captured_pairs(const Set *killers, Set open) {
    Set captured = 0;
    FOR_EACH_WIDE_BIT (cell, open)
        FOR_EACH_WIDE_BIT (partner, killers[cell] & open & ~captured)
            if (killers[partner] & ~captured & wide_bit(cell)) {
                captured |= wide_bit(cell) | wide_bit(partner);
                break;
            }
    return captured;
}

void fill_in(Position *position, Graph *graph, Inferior *inferior) {
    inferior->captured[BLACK] = inferior->captured[WHITE] = (Cells){0};
    for (;;) {
        graph_build(graph, position);
        if (graph_is_won(graph, BLACK) || graph_is_won(graph, WHITE))
            return;
        Set useless[2];
        find_killers(graph, inferior, useless);
        Set filled = useless[BLACK] | useless[WHITE];
        graph_give(graph, useless[BLACK], WHITE, position);
        graph_give(graph, useless[WHITE] & ~useless[BLACK], BLACK, position);
        for (int side = BLACK; side <= WHITE; side++) {
            Set captured = captured_pairs(inferior->killers[side], graph_all(graph) & ~filled);
            graph_give(graph, captured, side, position);
            inferior->captured[side] =
                cells_or(inferior->captured[side], cells_of_set(graph, captured));
            filled |= captured;
        }
        if (!filled)
            return;
    }
}
