#include "path/path.h"

#include <string.h>

// A tile weighs `unit`, the least common multiple of 1 to 80, so 1/k is exact up to the 80th tile
// and off by less than 2^-114 after it. The harmonic numbers up to 2 * 361 are all below 8.
enum { EXACT_TILES = 80, MOST_PLACED = 2 * MAX_CELLS + 1, MOST_PENALTY = 8 };

static Cost unit, harmonic[MOST_PLACED + 1];

void path_init(void) {
    unit = 1;
    for (unsigned k = 2; k <= EXACT_TILES; k++)
        for (Cost step = unit; unit % k != 0;)
            unit += step;
    for (unsigned k = 1; k <= MOST_PLACED; k++)
        harmonic[k] = harmonic[k - 1] + unit / k;
}

Cost best_case_weight(int tiles, int touching, int last) {
    return unit * (unsigned)tiles + harmonic[last] - harmonic[last - touching];
}

Position route_problem(const Position *position) {
    Position problem = *position;
    problem.solo = true;
    problem.placed = (uint16_t)cells_count(tiles_of(position, position->side));
    return problem;
}

Cost route_step_cost(const Position *state, Move move) {
    return best_case_weight(1, touches_opposing_tile(state, move), state->placed + 1);
}

void route_write_cost(char *text, size_t size, Cost cost) {
    snprintf(text, size, "%.4f", (double)cost / (double)unit);
}

void path_write_weight(FILE *out, const Position *position) {
    fprintf(out, "%.*f", is_solo(position) ? 4 : 0, position->weight);
}

Cells contact_cells(const Position *position) {
    return cells_and(cells_grow(tiles_of(position, !position->side)), empty_cells(position));
}

// reach[t] holds what the far edge can be joined to with the tiles so far, at most t touching.
typedef struct {
    const Position *position;
    Cells clear, contact;
    Cells reach[MAX_CELLS + 2];
    int layers;
} Spread;

static void spread_one_tile(Spread *spread) {
    const Position *position = spread->position;
    Cells *reach = spread->reach, fewer_grown = {0};
    reach[spread->layers] = reach[spread->layers - 1];
    for (int t = 0; t <= spread->layers; t++) {
        Cells grown = cells_grow(reach[t]);
        Cells added =
            cells_or(cells_and(grown, spread->clear), cells_and(fewer_grown, spread->contact));
        reach[t] = cells_flood(cells_or(reach[t], added), &position->stones[position->side],
                               position->size);
        fewer_grown = grown;
    }
    spread->layers += cells_any(cells_minus(reach[spread->layers], reach[spread->layers - 1]));
}

static void record_layers(const Spread *spread, int tiles, ChainTable *chains) {
    chains->most_tiles = tiles;
    memset(chains->fewest[tiles], UNREACHED, sizeof chains->fewest[tiles]);
    for (int t = spread->layers - 1; t >= 0; t--) {
        Move cells[MOVE_SPACE];
        for (int i = cells_list(spread->reach[t], cells) - 1; i >= 0; i--)
            chains->fewest[tiles][cells[i]] = (uint8_t)min(t, UNREACHED - 1);
    }
}

// Any plan holds a connection of n new tiles, t of which touch the opponent, and it cannot do
// better than to place those t last. So the least such weight over all connections never
// overestimates. It ignores only that the rules may not allow that order.
Cost path_bound(const Position *position, int spare, ChainTable *chains) {
    int side = position->side, size = position->size;
    Cells empty = empty_cells(position), usable = cells_or(empty, position->stones[side]);
    if (position->result == win_for(side))
        return 0;
    if (!is_connected(&usable, size, side))
        return COST_INFINITE;
    Spread spread;
    spread.position = position;
    spread.contact = contact_cells(position);
    spread.clear = cells_minus(empty, spread.contact);
    spread.reach[0] = cells_flood(edge_cells(size, side, 1), &position->stones[side], size);
    spread.layers = 1;
    int near_edge = side == BLACK ? cell_at(0, 1) : cell_at(1, 0);
    Cost least = COST_INFINITE, slack = chains ? MOST_PENALTY * unit : 0;
    for (int n = 1; n <= MAX_CELLS && unit * (unsigned)(n + spare) < least + slack; n++) {
        spread_one_tile(&spread);
        if (chains)
            record_layers(&spread, n, chains);
        for (int t = 0; t < spread.layers; t++) {
            Cost weight = best_case_weight(n + spare, t, position->placed + n + spare);
            if (cells_has(&spread.reach[t], near_edge) && weight < least)
                least = weight;
        }
    }
    return least;
}

static Cost weight_estimate(const Position *state) {
    return path_bound(state, 0, NULL);
}

// Every tile weighs at least 1.
static Cost tiles_estimate(const Position *state) {
    int missing = stones_missing(state, state->side);
    return missing < 0 ? COST_INFINITE : unit * (unsigned)missing;
}

static const NamedEstimate ESTIMATES[] = {
    {"tuned", weight_estimate}, {"distance", tiles_estimate}, {"none", zero_estimate}};

// A problem with no route is seen at once, whatever the heuristic. With none, A* would otherwise
// try every set of tiles.
static void plan_with_option(Worker *worker, const Position *problem, int64_t expansions,
                             Plan *plan) {
    Estimate estimate = chosen_estimate(worker->search, ESTIMATES, COUNT(ESTIMATES));
    if (tiles_estimate(problem) == COST_INFINITE)
        estimate = tiles_estimate;
    frontier_plan(worker, problem, &(Strategy){.expansions = expansions, estimate, position_key},
                  plan);
}

void plan_astar(Worker *worker, const Position *problem, Plan *plan) {
    plan_with_option(worker, problem, NO_LIMIT, plan);
}

void plan_best_astar(Worker *worker, const Position *problem, Plan *plan) {
    frontier_plan(worker, problem,
                  &(Strategy){.expansions = NO_LIMIT, weight_estimate, position_key}, plan);
}

// Real-time A*: takes one step towards the most promising state, and looks again from there.
void plan_real_time(Worker *worker, const Position *problem, Plan *plan) {
    plan_with_option(worker, problem, rules.expansions, plan);
    if (plan->kind == PLAN_OPTIMAL)
        plan->kind = PLAN_PARTIAL;
}

void astar_search(Search *search) {
    route_search(search, plan_astar);
}

void real_time_search(Search *search) {
    route_search(search, plan_real_time);
}
