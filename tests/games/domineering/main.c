#include "engines/core/search/search.h"

static const Option OPTIONS[] = {
    {SPIN_OPTION("Rows", rules.rows, 1, MAX_SIZE), .is_rule = true},
    {SPIN_OPTION("Cols", rules.cols, 1, MAX_SIZE), .is_rule = true},
};

const Game GAME = {
    .name = "domineering",
    .title = "Plywood Domineering",
    .sides = {"Vertical", "Horizontal"},
    .options = OPTIONS,
    .option_count = COUNT(OPTIONS),
    .best = alphabeta_search,
    .bench_fens = {"....../....../....../....../....../...... v"},
    .bench_depth = 8,
};
