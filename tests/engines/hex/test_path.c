// The path agents against an exhaustive search, which knows only the assignment's words.
#include <math.h>

#include "engines/core/uci/options.h"
#include "path/path.h"
#include "tests/engines/core/fixture.h"

enum { MOST_EMPTY = 16 };

static const char HARD[] = "fen ..w..../....ww./w...w../...ww../w.....w/......./....... b";

static const Position *random_problem(Random *random, int size, int opposing, int own) {
    char cells[MAX_CELLS], text[2 * MAX_CELLS] = "fen ", *end = text + 4;
    int side = random_below(random, 2);
    memset(cells, '.', sizeof cells);
    for (int placed = 0; placed < opposing + own;) {
        char *cell = &cells[random_below(random, size * size)];
        if (*cell == '.')
            *cell = "bw"[side ^ (placed++ < opposing)];
    }
    for (int row = 0; row < size; row++)
        end += sprintf(end, "%.*s%c", size, &cells[row * size], row + 1 < size ? '/' : ' ');
    sprintf(end, "%c %d", "bw"[side], random_below(random, 4) ? 0 : random_below(random, 6));
    return position_of(text);
}

// The least weight still to pay, for each set of tiles placed; 0 while it is unknown.
static struct {
    Move empty[MAX_CELLS];
    int count;
    double least[1 << MOST_EMPTY];
} exhaustive;

static double as_number(Cost cost) {
    return cost == COST_INFINITE ? INFINITY : (double)cost / (double)best_case_weight(1, 0, 1);
}

static double least_from(const Position *state, unsigned placed) {
    if (state->result == win_for(state->side))
        return 0;
    if (exhaustive.least[placed] > 0)
        return exhaustive.least[placed];
    double least = INFINITY;
    Cells steps = path_steps(state);
    for (int i = 0; i < exhaustive.count && state->result == RESULT_NONE; i++) {
        Move cell = exhaustive.empty[i];
        if (!cells_has(&steps, cell))
            continue;
        Position next;
        position_play(&next, state, cell);
        double weight = 1 + (touches_opposing_tile(state, cell) ? 1.0 / (state->placed + 1) : 0);
        least = fmin(least, weight + least_from(&next, placed | 1U << i));
    }
    // A sample keeps the test quick.
    if (scramble(placed) % 16 == 0 && !(as_number(path_bound(state, 0, NULL)) <= least + 1e-9))
        ck_abort_msg("the bound overestimates in %s", fen_of(state));
    return exhaustive.least[placed] = least;
}

static double least_weight(const Position *problem) {
    exhaustive.count = cells_list(empty_cells(problem), exhaustive.empty);
    ck_assert_int_le(exhaustive.count, MOST_EMPTY);
    memset(exhaustive.least, 0, sizeof(double) << exhaustive.count);
    return least_from(problem, 0);
}

static Plan plan;
static Planner planner;

static void keep_plan(Worker *worker, const Position *problem, Plan *made) {
    planner(worker, problem, made);
    plan = *made;
}

static void search_with_planner(Search *search) {
    route_search(search, keep_plan);
}

// Replays the plan by the rules.
static Cost weight_by(Planner chosen, const Position *problem) {
    planner = chosen;
    plan =
        (Plan){.kind = problem->result == win_for(problem->side) ? PLAN_OPTIMAL : PLAN_UNREACHABLE};
    answer_of(search_with_planner, problem, NO_LIMIT);
    ck_assert(!plan.out_of_memory);
    if (plan.kind == PLAN_UNREACHABLE)
        return COST_INFINITE;
    ck_assert_int_eq(plan.kind, PLAN_OPTIMAL);
    Position state = *problem;
    Cost weight = 0;
    for (int i = 0; i < plan.length; i++) {
        Position parent = state;
        Cells steps = path_steps(&parent);
        ck_assert(parent.result == RESULT_NONE && cells_has(&steps, plan.moves[i]));
        weight += route_step_cost(&parent, plan.moves[i]);
        position_play(&state, &parent, plan.moves[i]);
    }
    ck_assert_int_eq(state.result, win_for(problem->side));
    return weight;
}

TEST(the_planners_match_an_exhaustive_search_and_the_bound_is_admissible) {
    set_options("Mode=path");
    Random random = random_seeded(1);
    int unreachable = 0;
    for (int i = 0; i < 100; i++) {
        const Position *problem = i % 10 ? random_problem(&random, 4, 3 + i % 4, i % 3)
                                         : random_problem(&random, 5, 8, 3);
        double least = least_weight(problem), found = as_number(weight_by(plan_astar, problem));
        ck_assert_msg(found == least || fabs(found - least) < 1e-9, "%s", fen_of(problem));
        ck_assert_msg(as_number(weight_by(plan_lightest, problem)) == found, "%s", fen_of(problem));
        unreachable += isinf(least) != 0;
    }
    ck_assert(unreachable > 0 && unreachable < 50);
}

TEST(best_and_astar_agree_exactly_on_larger_boards) {
    set_options("Mode=path");
    Random random = random_seeded(2);
    for (int i = 0; i < 300; i++) {
        int size = 5 + i % 5;
        const Position *problem = random_problem(&random, size, size * size / (4 + i % 3), i % 7);
        ck_assert_msg(weight_by(plan_lightest, problem) == weight_by(plan_astar, problem), "%s",
                      fen_of(problem));
    }
}

// The lightest bare connection weighs 12.6909 here.
TEST(a_tile_outside_the_connection_can_pay_for_itself) {
    set_options("Mode=path");
    const Position *problem = position_of(
        "fen w..w.wwwww./w......w.ww/w.w.....w../ww......ww./......b.w../........www/....ww...w./"
        ".........w./w.....w..w./...ww.w..ww/ww.......ww b");
    Cost weight = weight_by(plan_lightest, problem);
    ck_assert(weight == weight_by(plan_astar, problem));
    ck_assert_double_eq_tol(as_number(weight), 12.3854, 0.00005);
}

TEST(the_bound_is_stronger_than_the_tiles_missing) {
    set_options("Mode=path");
    // Three tiles are missing, and whichever is in the middle row touches the opponent.
    double bound = as_number(path_bound(position_of("fen .../.w./... b"), 0, NULL));
    ck_assert_double_gt(bound, 3.3);
    ck_assert_double_le(bound, least_weight(position_of("fen .../.w./... b")) + 1e-9);
}

TEST(weights_are_exact) {
    Cost unit = best_case_weight(1, 0, 1);
    for (int k = 1; k <= 80; k++)
        ck_assert((best_case_weight(1, 1, k) - unit) * (unsigned)k == unit);
}

static Search ask(const Position *position, Planner chosen, int64_t node_limit) {
    Search search;
    search_init(&search, position, &settings.memory, &settings.random);
    search.limits.nodes = node_limit;
    route_search(&search, chosen);
    return search;
}

// Returns how many steps were charged anything.
static int walk(Planner chosen, int64_t most_a_step) {
    Position state = *position_of(HARD);
    int charged = 0;
    while (state.result == RESULT_NONE) {
        Position parent = state;
        Search search = ask(&parent, chosen, NO_LIMIT);
        ck_assert_int_le(search.nodes, most_a_step);
        charged += search.nodes > 0;
        position_play(&state, &parent, search.result.best);
    }
    ck_assert_int_eq(state.result, RESULT_P1_WIN);
    return charged;
}

TEST(a_plan_is_charged_once) {
    set_options("Mode=path");
    ck_assert_int_eq(walk(plan_astar, INT64_MAX), 1);
}

TEST(real_time_search_keeps_to_its_expansions) {
    set_options("Mode=path Expansions=3");
    ck_assert_int_ge(walk(plan_real_time, 3), 7);
}

TEST(a_limit_leaves_a_step_and_no_verdict) {
    set_options("Mode=path");
    Search search = ask(position_of(HARD), plan_astar, 5);
    ck_assert_int_eq(search.nodes, 5);
    ck_assert(is_candidate(&search, search.result.best));
    ck_assert_str_eq(search.result.verdict, "");
}

TEST(an_unreachable_goal_takes_no_expansion) {
    set_options("Mode=path");
    Search search = ask(position_of("fen ...../...../wwwww/...../..... b"), plan_astar, NO_LIMIT);
    ck_assert_str_eq(search.result.verdict, "unreachable");
    ck_assert_int_eq(search.nodes, 0);
}
