#include "engines/core/textbook/action_order.h"
#include "solo/planners.h"
#include "symmetry.h"

static char *ORDER_NAMES[] = {"assignment", "reversed"};

static const Option OPTIONS[] = {
    {SPIN_OPTION("Size", rules.size, 3, MAX_SIZE), .is_rule = true},
    {SPIN_OPTION("Travellers", rules.travellers, 1, 2), .is_rule = true},
    {SPIN_OPTION("BoardSeed", rules.board_seed, 0, INT32_MAX), .is_rule = true},
    {CHECK_OPTION("Wait", rules.wait), .is_rule = true},
    {COMBO_OPTION("ActionOrder", action_order, ORDER_NAMES), .is_rule = true},
};

static const Agent AGENTS[] = {{"dfs", depth_first_search, false}, {"astar", astar_search, true}};

static void write_cost(FILE *out, const Position *position) {
    fprintf(out, "%u", is_solo(position) ? position->cost : 0);
}

const Game GAME = {
    .name = "labyrinth",
    .title = "Plywood Labyrinth",
    .sides = {"A", "B"},
    .options = OPTIONS,
    .option_count = COUNT(OPTIONS),
    .best = player_search,
    .broken_rule = move_broken_rule,
    .agents = AGENTS,
    .agent_count = COUNT(AGENTS),
    .textbook_has_tt = true,
    .is_solo = is_solo,
    .write_count = write_cost,
    .random_move_rate = 6,
    .canonical_key = canonical_key,
    .mirror = position_mirror,
    .lead = race_lead,
    .bench_fens =
        {"A..#..#...../.#...#..#.../...#....#.#./#....#....../..#...#..#../.#..#....#.#/"
         "B...#..#..../.#.#...#..#./...#.#....../#.....#.#.../..#.#....#../.#....#...#D A",
         "A.#..#/.#..../...#.#/#..X../.#..#./..#..B A"},
    .bench_depth = 16,
};
