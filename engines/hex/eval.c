#include "engines/core/game.h"

const char *const TERM_NAMES[TERM_COUNT] = {"missing", "routes", "centre", "tempo"};

const Heuristic HEURISTICS[] = {
    {"tuned", {-100, 3, 8, 50}},
    {"distance", {-100}},
    {"none", {0}},
    {NULL, {0}},
};

// Spreads from an edge, one new stone at a time; waves[i] holds the cells that take i + 1 stones to
// reach. Returns how many stones join the other edge, or -1 if none can.
static int spread(const Position *position, int side, int edge, Cells *waves) {
    int size = position->size;
    Cells reached = edge_cells(size, side, edge), goal = edge_cells(size, side, !edge);
    Cells empty = empty_cells(position);
    for (int count = 0;; count++) {
        reached = cells_flood(reached, &position->stones[side], size);
        if (cells_any(cells_and(reached, goal)))
            return count;
        waves[count] = cells_minus(cells_and(cells_grow(reached), empty), reached);
        if (!cells_any(waves[count]))
            return -1;
        reached = cells_or(reached, waves[count]);
    }
}

int stones_missing(const Position *position, int side) {
    Cells waves[MAX_CELLS + 1];
    return spread(position, side, 0, waves);
}

static void add_terms(const Position *position, int side, int sign, int terms[TERM_COUNT]) {
    Cells forward[MAX_CELLS + 1], backward[MAX_CELLS + 1];
    int missing = min(spread(position, side, 0, forward), spread(position, side, 1, backward));
    terms[TERM_MISSING] += sign * (missing < 0 ? 2 * position->size : missing);
    for (int i = 0; i < missing; i++)
        terms[TERM_ROUTES] += sign * cells_count(cells_and(forward[i], backward[missing - 1 - i]));
    Move stones[MAX_CELLS];
    for (int i = cells_list(tiles_of(position, side), stones) - 1; i >= 0; i--)
        terms[TERM_CENTRE] += sign * steps_to_edge(position->size, stones[i]);
}

void eval_terms(const Position *position, int terms[TERM_COUNT]) {
    terms[TERM_MISSING] = terms[TERM_ROUTES] = terms[TERM_CENTRE] = 0;
    add_terms(position, position->side, 1, terms);
    add_terms(position, !position->side, -1, terms);
    terms[TERM_TEMPO] = 1;
}
