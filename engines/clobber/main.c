#include "cgt/tablebase.h"
#include "engines/core/nn/eval_file.h"
#include "engines/core/ordering/net.h"
#include "engines/core/search/book.h"
#include "nn/patterns.h"
#include "ordering/features.h"
#include "search_hooks.h"
#include "symmetry.h"

static char *VARIANT_NAMES[] = {"clobber", "clobber10"};

static bool apply_variant(Error *error) {
    (void)error;
    rules.rows = rules.variant ? 10 : 6;
    rules.cols = rules.variant ? 10 : 5;
    return true;
}

// The setup line that XBoard needs for a variant that it does not know.
static void write_variant(FILE *out) {
    Position start;
    Error error;
    position_start(&start, &error);
    fprintf(out, "%s files %d ranks %d pocket 0 template fairy startpos ",
            VARIANT_NAMES[rules.variant], rules.cols, rules.rows);
    position_write(out, &start);
    fputs(" - - 0 1", out);
}

static const Option OPTIONS[] = {
    {COMBO_OPTION("UCI_Variant", rules.variant, VARIANT_NAMES), .apply = apply_variant,
     .is_rule = true},
    {SPIN_OPTION("Rows", rules.rows, 1, MAX_CELLS), .is_rule = true},
    {SPIN_OPTION("Cols", rules.cols, 1, MAX_COLS), .is_rule = true},
    {TABLE_SIZE_OPTION},
    {TABLE_PATH_OPTION},
    {EVAL_FILE_OPTION},
};

static const BookEntry BOOK[] = {
#include "proved.inc" // first, so that a proved move wins over a searched one

#include "book.inc"
};

static void init(void) {
    patterns_init();
    eval_file_init();
    net_load_built_in(&ORDERING_NET);
    ordering_init();
    tablebase_init();
    book_open(BOOK, COUNT(BOOK));
}

static uint32_t nets_checksum(void) {
    return eval_file_checksum() ^
           net_checksum(ordering_weights, ordering_weights + ORDERING_FEATURES);
}

const Game GAME = {
    .name = "clobber",
    .title = "Plywood Clobber",
    .sides = {"White", "Black"},
    .init = init,
    .options = OPTIONS,
    .option_count = COUNT(OPTIONS),
    .best = player_search,
    .broken_rule = move_broken_rule,
    .prepare = tablebase_prepare,
    .write_variant = write_variant,
    .build = tablebase_build,
    .canonical_key = canonical_key,
    .mirror = position_mirror,
    .learned_score = learned_score,
    .nets_checksum = nets_checksum,
    .bench_fens = {"PpPpP/pPpPp/PpPpP/pPpPp/PpPpP/pPpPp w", "PpPpP/p1PPp/P1ppP/pPpPp/PP1pP/pp1Pp w",
                   "PpPpPpPp/pPpPpPpP/PpPpPpPp/pPpPpPpP/PpPpPpPp/pPpPpPpP/PpPpPpPp/pPpPpPpP w"},
    .bench_depth = 11,
};
