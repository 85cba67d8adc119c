#include "engines/core/astar/route.h"

#include <string.h>

#include "protocol/base/text.h"

// Kept at the start of the search's memory, so that a new game or option forgets it.
typedef struct {
    _Alignas(64) Plan plan;
    uint64_t expected_key; // of the position after the step last given
} SavedPlan;

static SavedPlan *saved_plan(Search *search) {
    return memory_claim(search->memory, "route");
}

void *route_workspace(Search *search, size_t *size) {
    *size = search->memory->size - sizeof(SavedPlan);
    return saved_plan(search) + 1;
}

bool is_candidate(const Search *search, Move move) {
    for (int i = 0; i < search->move_count; i++)
        if (search->moves[i] == move)
            return true;
    return false;
}

Estimate chosen_estimate(const Search *search, const NamedEstimate *estimates, size_t count) {
    return estimates[max(names_find(NAMES_OF(estimates, count), search->options.heuristic->name),
                         0)]
        .estimate;
}

Cost zero_estimate(const Position *state) {
    (void)state;
    return 0;
}

static bool can_continue(const SavedPlan *saved, const Search *search) {
    const Plan *plan = &saved->plan;
    return (plan->kind == PLAN_OPTIMAL || (plan->kind == PLAN_COMPLETE && !search->limits.solve)) &&
           plan->length > 1 && saved->expected_key == position_key(search->root) &&
           is_candidate(search, plan->moves[1]);
}

static void make_plan(Search *search, Planner planner, const Position *problem, Plan *plan) {
    Worker worker = worker_for(search, 0);
    Result result = position_result(problem);
    plan->length = 0;
    plan->out_of_memory = false;
    plan->kind = result == win_for(position_side(problem)) ? PLAN_OPTIMAL : PLAN_UNREACHABLE;
    if (result == RESULT_NONE)
        planner(&worker, problem, plan);
    worker_check(&worker);
}

static void set_verdict(Search *search, const Plan *plan) {
    Cost cost = 0;
    Position state = *search->root;
    for (int i = 0; i < plan->length; i++) {
        Position parent = state;
        cost += route_step_cost(&parent, plan->moves[i]);
        position_play(&state, &parent, plan->moves[i]);
    }
    char amount[24];
    route_write_cost(amount, sizeof amount, cost);
    if (plan->kind == PLAN_OPTIMAL)
        snprintf(search->result.verdict, sizeof search->result.verdict, "cost %s", amount);
    else if (plan->kind == PLAN_UNREACHABLE)
        snprintf(search->result.verdict, sizeof search->result.verdict, "unreachable");
}

void route_search(Search *search, Planner planner) {
    SavedPlan *saved = saved_plan(search);
    Plan *plan = &saved->plan;
    bool solo = GAME.is_solo(search->root);
    if (solo && can_continue(saved, search)) {
        memmove(plan->moves, plan->moves + 1, (size_t)--plan->length * sizeof(Move));
    } else {
        Position problem = solo ? *search->root : route_problem(search->root);
        make_plan(search, planner, &problem, plan);
    }
    saved->expected_key = 0;
    if (solo)
        set_verdict(search, plan);
    if (plan->length == 0)
        return;
    Position next;
    position_play(&next, search->root, search->result.best = plan->moves[0]);
    // A plan from only some of the moves need not be the best one from the next position.
    if (solo && !search_is_restricted(search))
        saved->expected_key = position_key(&next);
    search_report(search, &(Report){.depth = plan->length,
                                    .seldepth = plan->length,
                                    .hashfull = plan->out_of_memory ? 1000 : 0,
                                    .pv = plan->moves,
                                    .pv_length = solo ? plan->length : 1});
}
