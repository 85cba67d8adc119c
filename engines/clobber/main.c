#include "engines/core/search.h"

static char *VARIANT_NAMES[] = {"clobber", "clobber10"};

static bool apply_variant(Error *error) {
    (void)error;
    rules.rows = rules.variant ? 10 : 6;
    rules.cols = rules.variant ? 10 : 5;
    return true;
}

static const Option OPTIONS[] = {
    {COMBO_OPTION("UCI_Variant", rules.variant, VARIANT_NAMES), .apply = apply_variant},
    {SPIN_OPTION("Rows", rules.rows, 1, MAX_CELLS)},
    {SPIN_OPTION("Cols", rules.cols, 1, MAX_COLS)},
};

const Game GAME = {
    .name = "clobber",
    .title = "Plywood Clobber",
    .options = OPTIONS,
    .option_count = COUNT(OPTIONS),
    .best = tree_search,
    .bench_fens = {"PpPpP/pPpPp/PpPpP/pPpPp/PpPpP/pPpPp w", "PpPpP/p1PPp/P1ppP/pPpPp/PP1pP/pp1Pp w",
                   "PpPpPpPp/pPpPpPpP/PpPpPpPp/pPpPpPpP/PpPpPpPp/pPpPpPpP/PpPpPpPp/pPpPpPpP w"},
    .bench_depth = 13,
};

int main(int argc, char **argv) {
    return engine_main(argc, argv);
}
