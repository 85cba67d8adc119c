// The cheapest route at full speed. Such a route never comes back to a cell, so its trail is never
// in its way, and Dijkstra's algorithm over the bare cells is enough: no board is copied.
#include <string.h>

#include "solo/planners.h"

// A step costs 1 and a jump 2, so the cells waiting at any time have one of three costs.
enum { CELLS = MAX_SIZE * MAX_SIZE, BUCKETS = 3, UNREACHED = 0xFFFF };

typedef struct {
    uint16_t cost[CELLS], from[CELLS], waiting[BUCKETS][CELLS];
    uint8_t move[CELLS];
    int counts[BUCKETS];
} Map;

static void reach(Map *map, int cell, int cost) {
    map->cost[cell] = (uint16_t)cost;
    map->waiting[cost % BUCKETS][map->counts[cost % BUCKETS]++] = (uint16_t)cell;
}

static void expand(Map *map, const Position *problem, int cell) {
    for (int move = 0; move < DIRECTIONS * WALL; move++) {
        int target = target_of(problem, cell, move), cost = map->cost[cell] + move_cost(move);
        if (target == NOWHERE || cost >= map->cost[target])
            continue;
        map->from[target] = (uint16_t)cell;
        map->move[target] = (uint8_t)move;
        reach(map, target, cost);
    }
}

// Returns the cell nearest to the destination that it got to.
static int spread(Worker *worker, const Position *problem, Map *map) {
    int nearest = problem->at[0], goal = problem->goal;
    memset(map->cost, 0xFF, (size_t)cell_at(problem->rows, 0) * sizeof *map->cost);
    memset(map->counts, 0, sizeof map->counts);
    reach(map, nearest, 0);
    for (int cost = 0; map->counts[0] + map->counts[1] + map->counts[2] > 0; cost++)
        for (int *count = &map->counts[cost % BUCKETS]; *count > 0;) {
            int cell = map->waiting[cost % BUCKETS][--*count];
            if (map->cost[cell] < cost)
                continue;
            nearest = manhattan(cell, goal) < manhattan(nearest, goal) ? cell : nearest;
            if (cell == goal || !worker_step(worker))
                return nearest;
            expand(map, problem, cell);
        }
    return nearest;
}

// Takes the route from `start` if it is the cheapest so far. `first` led there, or is NO_MOVE.
static void try_start(Worker *worker, const Position *start, Move first, int *least, Plan *plan) {
    Map map;
    int last = spread(worker, start, &map), lead = first != NO_MOVE;
    int cost = map.cost[last] + (lead ? move_cost(first) : 0);
    if (last == start->goal ? cost >= *least : !worker->stopped || plan->length > 0)
        return;
    *least = cost;
    plan->moves[0] = first;
    plan->length = lead;
    for (int cell = last; cell != start->at[0]; cell = map.from[cell])
        plan->length++;
    for (int step = plan->length - 1; step >= lead; step--, last = map.from[last])
        plan->moves[step] = map.move[last];
}

void plan_cheapest(Worker *worker, const Position *problem, Plan *plan) {
    const Search *search = worker->search;
    Move legal[MAX_MOVES];
    int least = UNREACHED;
    bool any_first_move = search->move_count == position_moves(problem, legal);
    if (any_first_move)
        try_start(worker, problem, NO_MOVE, &least, plan);
    for (int i = 0; !any_first_move && i < search->move_count; i++) {
        Position start;
        position_play(&start, problem, search->moves[i]);
        try_start(worker, &start, search->moves[i], &least, plan);
    }
    plan->kind = worker->stopped ? PLAN_PARTIAL : plan->length ? PLAN_OPTIMAL : PLAN_UNREACHABLE;
}
