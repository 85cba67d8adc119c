#include "nn/net.h"
#include "path/path.h"
#include "solver.h"

static char *MODE_NAMES[] = {"game", "path"};

static const Option OPTIONS[] = {
    {SPIN_OPTION("Size", rules.size, 2, MAX_SIZE)},
    {CHECK_OPTION("Swap", rules.swap)},
    {COMBO_OPTION("Mode", rules.mode, MODE_NAMES)},
    {SPIN_OPTION("Expansions", rules.expansions, 1, 1000000)},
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
