// The one-player problem: its exact weights, a lower bound on them, and its agents.
#pragma once

#include "engines/core/astar/route.h"

enum { UNREACHED = 255 };

// The weight of `tiles` new tiles, the last of them the `last`-th placed, if the `touching` ones
// among them come at the end, where they cost least.
Cost best_case_weight(int tiles, int touching, int last);

// fewest[n][cell]: among the chains of at most n new tiles that join the cell to the far edge, the
// fewest that touch the opponent; or UNREACHED.
typedef struct {
    int most_tiles;
    uint8_t fewest[MAX_CELLS + 1][MOVE_SPACE];
} ChainTable;

// A lower bound on the weight still to pay, if `spare` tiles are placed besides a connection's own.
// Fills in `chains`, unless that is NULL.
Cost path_bound(const Position *position, int spare, ChainTable *chains);

// The empty cells where a tile would touch the opponent.
Cells contact_cells(const Position *position);

void path_init(void);
void path_write_weight(FILE *out, const Position *position);

// A* with the estimate that the option Heuristic names, and A* with the best one.
void plan_astar(Worker *worker, const Position *problem, Plan *plan);
void plan_best_astar(Worker *worker, const Position *problem, Plan *plan);

void plan_real_time(Worker *worker, const Position *problem, Plan *plan);
void plan_lightest(Worker *worker, const Position *problem, Plan *plan); // lightest.c

// The agents `astar`, `rta` (real-time A*) and `best`.
void astar_search(Search *search);
void real_time_search(Search *search);
void lightest_path_search(Search *search); // lightest.c
