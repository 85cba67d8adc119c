#include "engines/core/search.h"

static char *CAPTURE_NAMES[] = {"standard", "empty"};

static const Option OPTIONS[] = {
    {SPIN_OPTION("Holes", rules.holes, 1, MAX_HOLES)},
    {SPIN_OPTION("Stones", rules.stones, 1, MAX_STONES / (2 * MAX_HOLES))},
    {COMBO_OPTION("Capture", rules.capture, CAPTURE_NAMES)},
    {CHECK_OPTION("Pie", rules.pie)},
    {CHECK_OPTION("Majority", rules.majority)},
};

static void write_store_difference(FILE *out, const Position *position) {
    fprintf(out, "%d", position->stores[SOUTH] - position->stores[NORTH]);
}

const Game GAME = {
    .name = "kalah",
    .title = "Plywood Kalah",
    .init = rules_init,
    .options = OPTIONS,
    .option_count = COUNT(OPTIONS),
    .best = alphabeta_search,
    .write_count = write_store_difference,
    .bench_fens = {"6,6,6,6,6,6/0/6,6,6,6,6,6/0 s", "4,4,4,4,4,4/0/4,4,4,4,4,4/0 s",
                   "2,0,9,9,1,10/8/9,1,0,3,11,2/7 n"},
    .bench_depth = 17,
};

int main(int argc, char **argv) {
    return engine_main(argc, argv);
}
