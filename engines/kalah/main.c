#include "engines/core/nn/eval_file.h"
#include "engines/core/ordering/net.h"
#include "engines/core/search/book.h"
#include "search_hooks.h"
#include "tablebase/tablebase.h"

static char *CAPTURE_NAMES[] = {"standard", "empty"};

static const Option OPTIONS[] = {
    {SPIN_OPTION("Holes", rules.holes, 1, MAX_HOLES), .is_rule = true},
    {SPIN_OPTION("Stones", rules.stones, 1, MAX_STONES / (2 * MAX_HOLES)), .is_rule = true},
    {COMBO_OPTION("Capture", rules.capture, CAPTURE_NAMES), .is_rule = true},
    {CHECK_OPTION("Pie", rules.pie), .is_rule = true},
    {CHECK_OPTION("Majority", rules.majority), .is_rule = true},
    {TABLE_SIZE_OPTION},
    {TABLE_PATH_OPTION},
    {EVAL_FILE_OPTION},
};

static const BookEntry BOOK[] = {
#include "proved.inc" // first, so that a proved move wins over a searched one

#include "book.inc"
};

static void init(void) {
    rules_init();
    eval_file_init();
    net_load_built_in(&ORDERING_NET);
    book_open(BOOK, COUNT(BOOK));
}

static void write_store_difference(FILE *out, const Position *position) {
    fprintf(out, "%d", position->stores[SOUTH] - position->stores[NORTH]);
}

static uint32_t nets_checksum(void) {
    return eval_file_checksum() ^
           net_checksum(ordering_weights, ordering_weights + ORDERING_FEATURES);
}

const Game GAME = {
    .name = "kalah",
    .title = "Plywood Kalah",
    .sides = {"South", "North"},
    .init = init,
    .options = OPTIONS,
    .option_count = COUNT(OPTIONS),
    .best = player_search,
    .broken_rule = move_broken_rule,
    .prepare = tablebase_prepare,
    .build = tablebase_build,
    .write_count = write_store_difference,
    .score_scale = 8 * POINT,
    .learned_score = hook_net_score,
    .nets_checksum = nets_checksum,
    .bench_fens = {"6,6,6,6,6,6/0/6,6,6,6,6,6/0 s", "4,4,4,4,4,4/0/4,4,4,4,4,4/0 s",
                   "2,0,9,9,1,10/8/9,1,0,3,11,2/7 n"},
    .bench_depth = 24,
};
