// The lightest path, found much faster than by A*: instead of trying tiles in every order, list the
// connections that could be light enough, and schedule each one.
#include "path/schedule.h"

enum { SEEN_SLOTS = 1 << 16 };

typedef struct {
    Worker *worker;
    const Position *problem;
    Cells empty, contact, rooted;
    Chain chain;
    Cost lightest;
    Plan *plan;
    ChainTable chains;
    uint64_t seen[SEEN_SLOTS];
} Finder;

// The least that the chain so far can weigh when it goes on through `cell`.
static Cost bound_through(const Finder *finder, int cell, int touching) {
    Cost least = COST_INFINITE;
    for (int n = 1; n <= finder->chains.most_tiles; n++) {
        int fewest = finder->chains.fewest[n][cell], tiles = finder->chain.length + n;
        if (fewest == UNREACHED || tiles > MAX_CELLS)
            continue;
        Cost weight = best_case_weight(tiles, touching + fewest, finder->problem->placed + tiles);
        least = weight < least ? weight : least;
    }
    return least;
}

// A chain's weight depends only on the kinds of its tiles, so of the chains that reach a cell with
// the same pattern of kinds, one is enough.
static bool is_new(Finder *finder, uint64_t pattern, int cell) {
    uint64_t key = hash_pair(pattern, (uint64_t)cell, 0), *slot = &finder->seen[key % SEEN_SLOTS];
    bool fresh = *slot != key;
    *slot = key;
    return fresh;
}

// `head` is the chain's last tile. A cell in `passed` touches an earlier part of the chain, so a
// chain through it would have a short cut.
static void extend(Finder *finder, Cells head, Cells passed, int touching, uint64_t pattern) {
    const Position *problem = finder->problem;
    Chain *chain = &finder->chain;
    Cells joined = cells_flood(head, &problem->stones[problem->side], problem->size);
    if (cells_any(cells_and(joined, edge_cells(problem->size, problem->side, 1)))) {
        schedule_chain(finder->worker, chain, problem->placed, &finder->lightest, finder->plan);
        return;
    }
    Cells near = cells_grow(joined);
    Move cells[MAX_CELLS];
    Cost bounds[MAX_CELLS];
    int count = cells_list(cells_minus(cells_and(near, finder->empty), passed), cells);
    for (int i = 0; i < count; i++)
        bounds[i] = bound_through(finder, cells[i], touching);
    while (count > 0 && worker_step(finder->worker)) {
        int best = 0;
        for (int i = 1; i < count; i++)
            best = bounds[i] < bounds[best] ? i : best;
        if (bounds[best] >= finder->lightest)
            return;
        int cell = cells[best], touches = cells_has(&finder->contact, cell);
        int kind = touches * TILE_TOUCHES + cells_has(&finder->rooted, cell) * TILE_ROOTED;
        cells[best] = cells[--count];
        bounds[best] = bounds[count];
        uint64_t longer = scramble(pattern + (uint64_t)kind);
        if (!is_new(finder, longer, cell))
            continue;
        chain->cells[chain->length] = (Move)cell;
        chain->kinds[chain->length++] = (uint8_t)kind;
        extend(finder, cells_of(cell), cells_or(passed, near), touching + touches, longer);
        chain->length--;
    }
}

// A spare tile, outside the connection, can lower the weight by letting the chain grow from its
// middle. That is possible only next to a stone that is already on the board.
static bool spare_tile_may_help(const Position *problem, Cost lightest) {
    return cells_any(tiles_of(problem, problem->side)) && path_bound(problem, 1, NULL) < lightest;
}

static Cost plan_connection(Worker *worker, const Position *problem, Plan *plan) {
    Finder *finder = allocate(1, sizeof *finder);
    finder->worker = worker;
    finder->problem = problem;
    finder->plan = plan;
    finder->empty = empty_cells(problem);
    finder->contact = contact_cells(problem);
    finder->rooted = path_steps(problem);
    finder->lightest = COST_INFINITE;
    if (path_bound(problem, 0, &finder->chains) != COST_INFINITE)
        extend(finder, edge_cells(problem->size, problem->side, 0), (Cells){0}, 0, 0);
    Cost lightest = finder->lightest;
    free(finder);
    plan->kind = worker->stopped ? PLAN_PARTIAL : plan->length ? PLAN_OPTIMAL : PLAN_UNREACHABLE;
    return lightest;
}

void plan_lightest(Worker *worker, const Position *problem, Plan *plan) {
    if (worker->search->move_count < cells_count(path_steps(problem))) {
        plan_best_astar(worker, problem, plan);
        return;
    }
    Cost lightest = plan_connection(worker, problem, plan);
    if (plan->kind != PLAN_OPTIMAL || !spare_tile_may_help(problem, lightest))
        return;
    Plan general;
    plan_best_astar(worker, problem, &general);
    if (general.kind == PLAN_OPTIMAL)
        *plan = general;
    else
        plan->kind = PLAN_COMPLETE;
}

void lightest_path_search(Search *search) {
    route_search(search, plan_lightest);
}
