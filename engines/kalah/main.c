#include <math.h>

#include "engines/core/search/book.h"
#include "engines/core/tablebase/tablebase.h"
#include "solver.h"
#include "tablebase/tablebase.h"

static char *CAPTURE_NAMES[] = {"standard", "empty"};

static bool forget_tables(Error *error) {
    (void)error;
    tables_release();
    return true;
}

static const Option OPTIONS[] = {
    {SPIN_OPTION("Holes", rules.holes, 1, MAX_HOLES), .is_rule = true},
    {SPIN_OPTION("Stones", rules.stones, 1, MAX_STONES / (2 * MAX_HOLES)), .is_rule = true},
    {COMBO_OPTION("Capture", rules.capture, CAPTURE_NAMES), .is_rule = true},
    {CHECK_OPTION("Pie", rules.pie), .is_rule = true},
    {CHECK_OPTION("Majority", rules.majority), .is_rule = true},
    {SPIN_OPTION("TableSize", table_megabytes, 0, 65536), .apply = forget_tables},
    {TEXT_OPTION("TablePath", cache_path), .apply = forget_tables},
};

static const BookEntry BOOK[] = {
#include "book.inc"
};

static void mention_tables_once(Search *search) {
    static bool mentioned;
    if (!mentioned && !tables.layers[2].file.data && tables_next_size(search) > 0) {
        search_note(search, "no endgame tables: the command `build` makes them, for stronger play");
        mentioned = true;
    }
}

static void best_search(Search *search) {
    if (rules.capture == CAPTURE_STANDARD && book_answer(search, BOOK, COUNT(BOOK)))
        return;
    if (search->may_use_tables)
        tables_load(search, time_for_tables(search));
    else
        tables_release();
    if (search->solve && solver_applies(search->root) && search->multipv == 1 &&
        search->depth_limit == NO_LIMIT) {
        solver_search(search);
        return;
    }
    if (isfinite(search->allowance.most))
        mention_tables_once(search);
    alphabeta_search(search);
}

static void build_tables(Search *search) {
    tables_load(search, INFINITY);
    while (tables_next_size(search) > 0 && tables_grow(search))
        continue;
    if (tables.holes == 0)
        search_note(search, "there are no endgame tables for more than %d holes", PACKED_HOLES);
    else
        search_note(search, "the endgame tables cover up to %d stones", tables.stones);
}

static void write_store_difference(FILE *out, const Position *position) {
    fprintf(out, "%d", position->stores[SOUTH] - position->stores[NORTH]);
}

const Game GAME = {
    .name = "kalah",
    .title = "Plywood Kalah",
    .sides = {"South", "North"},
    .init = rules_init,
    .options = OPTIONS,
    .option_count = COUNT(OPTIONS),
    .best = best_search,
    .build = build_tables,
    .write_count = write_store_difference,
    .bench_fens = {"6,6,6,6,6,6/0/6,6,6,6,6,6/0 s", "4,4,4,4,4,4/0/4,4,4,4,4,4/0 s",
                   "2,0,9,9,1,10/8/9,1,0,3,11,2/7 n"},
    .bench_depth = 17,
};
