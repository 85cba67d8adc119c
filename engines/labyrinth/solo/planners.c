#include "solo/planners.h"

// The opponent's cell is closed already, so taking the opponent away leaves a wall.
Position route_problem(const Position *position) {
    Position problem = *position;
    problem.at[0] = position->at[position->side];
    problem.at[1] = NOWHERE;
    problem.side = problem.passes = 0;
    return problem;
}

Cost route_step_cost(const Position *state, Move move) {
    (void)state;
    return (Cost)move_cost(move);
}

void route_write_cost(char *text, size_t size, Cost cost) {
    snprintf(text, size, "%d", (int)cost);
}

static bool is_cut_off(const Position *state) {
    int turns[2];
    race_distances(state, turns);
    return turns[0] == CUT_OFF;
}

// Every action costs at least the cells that it gains, so this never overestimates.
static Cost manhattan_estimate(const Position *state) {
    return (Cost)manhattan(state->at[0], state->goal);
}

// These two never exceed the Manhattan distance, so they are admissible too, but less informed.
static Cost euclidean_estimate(const Position *state) {
    return (Cost)euclidean(state->at[0], state->goal);
}

static Cost chebyshev_estimate(const Position *state) {
    return (Cost)chebyshev(state->at[0], state->goal);
}

static const NamedEstimate ESTIMATES[] = {{"manhattan", manhattan_estimate},
                                          {"euclidean", euclidean_estimate},
                                          {"chebyshev", chebyshev_estimate},
                                          {"none", zero_estimate}};

// A cheapest route never comes back to a cell, so its own trail is never in its way. For A*, then,
// where the traveller stands is all that matters.
static uint64_t cell_key(const Position *state) {
    return state->at[0];
}

void plan_astar(Worker *worker, const Position *problem, Plan *plan) {
    Strategy strategy = {.expansions = NO_LIMIT,
                         .estimate = chosen_estimate(worker->search, ESTIMATES, COUNT(ESTIMATES)),
                         .key = cell_key};
    if (is_cut_off(problem)) // A* would find that out only by visiting every cell
        plan->kind = PLAN_UNREACHABLE;
    else if (search_is_restricted(worker->search))
        plan_cheapest(worker, problem, plan); // a wall may be forced, which the key cannot see
    else
        frontier_plan(worker, problem, &strategy, plan);
}

// Depth-first search can wall itself in, and would then try every walk inside those walls. So it
// drops a state that has no route left. It gets no other guidance.
static Cost hopeless_or_not(const Position *state) {
    return is_cut_off(state) ? COST_INFINITE : 0;
}

void plan_depth_first(Worker *worker, const Position *problem, Plan *plan) {
    Strategy strategy = {.depth_first = true,
                         .expansions = NO_LIMIT,
                         .estimate = hopeless_or_not,
                         .key = position_key};
    frontier_plan(worker, problem, &strategy, plan);
}

void astar_search(Search *search) {
    route_search(search, plan_astar);
}

void depth_first_search(Search *search) {
    route_search(search, plan_depth_first);
}
