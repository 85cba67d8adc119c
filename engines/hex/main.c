#include "nn/net.h"
#include "path/path.h"
#include "solver.h"

static char *MODE_NAMES[] = {"game", "path"};

static const Option OPTIONS[] = {
    {SPIN_OPTION("Size", rules.size, 2, MAX_SIZE), .is_rule = true},
    {CHECK_OPTION("Swap", rules.swap), .is_rule = true},
    {COMBO_OPTION("Mode", rules.mode, MODE_NAMES), .is_rule = true},
    {SPIN_OPTION("Expansions", rules.expansions, 1, 1000000), .is_rule = true},
};

static void init(void) {
    path_init();
    net_init();
}

static void best_search(Search *search) {
    if (is_solo(search->root))
        route_search(search, plan_lightest);
    else if (search->solve)
        solve_search(search);
    else
        play_search(search);
}

static void astar_search(Search *search) {
    route_search(search, plan_astar);
}

static void real_time_search(Search *search) {
    route_search(search, plan_real_time);
}

static const Agent AGENTS[] = {{"astar", astar_search, true}, {"rta", real_time_search, false}};

static void write_weight(FILE *out, const Position *position) {
    fprintf(out, "%.*f", is_solo(position) ? 4 : 0, position->weight);
}

const Game GAME = {
    .name = "hex",
    .title = "Plywood Hex",
    .sides = {"Black", "White"},
    .init = init,
    .options = OPTIONS,
    .option_count = COUNT(OPTIONS),
    .best = best_search,
    .agents = AGENTS,
    .agent_count = COUNT(AGENTS),
    .is_solo = is_solo,
    .write_count = write_weight,
    .bench_fens = {"......./......./....w../...b.../......./......./....... b",
                   ".........../.........../.........../......w..../.........../.....b...../"
                   ".........../....w.b..../.........../.........../........... b"},
    .bench_depth = 11,
};

int main(int argc, char **argv) {
    return engine_main(argc, argv);
}
