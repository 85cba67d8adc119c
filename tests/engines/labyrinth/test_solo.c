// The one-traveller planners against a search of every route, trail and walls included.
#include "engines/core/uci/options.h"
#include "solo/planners.h"
#include "tests/engines/core/fixture.h"

enum { NO_ROUTE = 9999, MOST_COST = 12 };

static const Position *random_board(int size, int travellers, int seed) {
    char options[80];
    snprintf(options, sizeof options, "Size=%d Travellers=%d BoardSeed=%d", size, travellers, seed);
    set_options(options);
    return position_of("startpos");
}

// Returns `bound` unless some route is cheaper.
static int least_cost(const Position *state, int bound) {
    if (position_result(state) == RESULT_P1_WIN)
        return min((int)state->cost, bound);
    Move moves[MAX_MOVES];
    for (int i = position_moves(state, moves); i-- > 0 && (int)state->cost + 1 < bound;) {
        Position next;
        position_play(&next, state, moves[i]);
        bound = least_cost(&next, bound);
    }
    return bound;
}

static int64_t nodes_charged;
static int steps_charged;

// Asks for one step at a time, as a simulator does. `first` may force the first one.
static int cost_of_walk(Planner planner, const Position *start, Move first) {
    Position state = *start;
    nodes_charged = steps_charged = 0;
    memory_clear(&settings.memory);
    for (; position_result(&state) == RESULT_NONE; first = NO_MOVE) {
        Position parent = state;
        Search search;
        search_init(&search, &parent, &settings.memory, &settings.random);
        if (first != NO_MOVE) {
            search.moves[0] = first;
            search.move_count = 1;
        }
        route_search(&search, planner);
        nodes_charged += search.nodes;
        steps_charged += search.nodes > 0;
        if (strcmp(search.result.verdict, "unreachable") == 0)
            return NO_ROUTE;
        ck_assert(is_candidate(&search, search.result.best));
        position_play(&state, &parent, search.result.best);
    }
    ck_assert_int_eq(position_result(&state), RESULT_P1_WIN);
    return (int)state.cost;
}

TEST(best_and_astar_match_an_exhaustive_search) {
    for (int seed = 0; seed < 200; seed++) {
        const Position *start = random_board(3 + seed % 3, 1, seed);
        int least = least_cost(start, MOST_COST);
        ck_assert_int_eq(min(cost_of_walk(plan_astar, start, NO_MOVE), MOST_COST), least);
        ck_assert_int_eq(min(cost_of_walk(plan_cheapest, start, NO_MOVE), MOST_COST), least);
    }
}

TEST(the_cost_is_exact_after_any_forced_first_move) {
    for (int seed = 0; seed < 40; seed++) {
        const Position *start = random_board(4, 1, seed);
        Move moves[MAX_MOVES];
        for (int i = position_moves(start, moves); i-- > 0;) {
            Position next;
            position_play(&next, start, moves[i]);
            int least = least_cost(&next, MOST_COST);
            ck_assert_int_eq(min(cost_of_walk(plan_cheapest, start, moves[i]), MOST_COST), least);
            ck_assert_int_eq(min(cost_of_walk(plan_astar, start, moves[i]), MOST_COST), least);
        }
    }
}

TEST(every_planner_arrives_in_either_order_and_is_charged_once) {
    for (int seed = 0; seed < 60; seed++) {
        const Position *start = random_board(seed ? 6 + seed % 20 : 64, 1, seed);
        set_option("ActionOrder", seed % 2 ? "reversed" : "assignment");
        int least = cost_of_walk(plan_cheapest, start, NO_MOVE);
        ck_assert_int_eq(cost_of_walk(plan_astar, start, NO_MOVE), least);
        ck_assert_int_le(steps_charged, 1);
        int wandered = cost_of_walk(plan_depth_first, start, NO_MOVE);
        ck_assert_int_le(steps_charged, 1);
        ck_assert(wandered >= least && (wandered == NO_ROUTE) == (least == NO_ROUTE));
    }
}

TEST(an_unreachable_destination_takes_no_expansion) {
    const Position *start = position_of("fen A..../...../....#/....#/..##D A");
    ck_assert_int_eq(cost_of_walk(plan_cheapest, start, NO_MOVE), NO_ROUTE);
    ck_assert_int_eq(cost_of_walk(plan_astar, start, NO_MOVE), NO_ROUTE);
    ck_assert_int_eq(nodes_charged, 0);
    ck_assert_int_eq(cost_of_walk(plan_depth_first, start, NO_MOVE), NO_ROUTE);
    ck_assert_int_eq(nodes_charged, 0);
}

TEST(depth_first_search_follows_the_action_order) {
    const Position *start = position_of("fen A.D/.../... A");
    ck_assert_int_eq(cost_of_walk(plan_depth_first, start, NO_MOVE), 2); // two moves east
    set_option("ActionOrder", "reversed");
    ck_assert_int_gt(cost_of_walk(plan_depth_first, start, NO_MOVE), 6); // walls come first
}

TEST(the_reversed_order_costs_alphabeta_nodes_and_changes_no_value) {
    int64_t nodes[2] = {0};
    for (int seed = 0; seed < 40; seed++) {
        const Position *start = random_board(7, 2, seed);
        Answer answers[2];
        for (int reversed = 0; reversed < 2; reversed++) {
            set_option("ActionOrder", reversed ? "reversed" : "assignment");
            answers[reversed] = answer_of(textbook_alphabeta_search, start, 5);
            nodes[reversed] += answers[reversed].nodes;
        }
        ck_assert_int_eq(answers[0].score, answers[1].score);
    }
    ck_assert_int_lt(nodes[0], nodes[1]);
}
