#include <math.h>

#include "engines/core/search/book.h"
#include "patterns.h"
#include "solver.h"
#include "symmetry.h"

static char *VARIANT_NAMES[] = {"clobber", "clobber10"};

static bool apply_variant(Error *error) {
    (void)error;
    rules.rows = rules.variant ? 10 : 6;
    rules.cols = rules.variant ? 10 : 5;
    return true;
}

static bool forget_tables(Error *error) {
    (void)error;
    tables_release();
    return true;
}

static const Option OPTIONS[] = {
    {COMBO_OPTION("UCI_Variant", rules.variant, VARIANT_NAMES), .apply = apply_variant,
     .is_rule = true},
    {SPIN_OPTION("Rows", rules.rows, 1, MAX_CELLS), .is_rule = true},
    {SPIN_OPTION("Cols", rules.cols, 1, MAX_COLS), .is_rule = true},
    {SPIN_OPTION("TableSize", table_megabytes, 0, 65536), .apply = forget_tables},
    {TEXT_OPTION("TablePath", cache_path), .apply = forget_tables},
};

static const BookEntry BOOK[] = {
#include "book.inc"
};

// The book holds one image of each position, with White to move.
static Move book_move_in_any_image(const Position *position) {
    for (int image = 0; image < IMAGES; image++) {
        Position seen;
        Move move =
            position_image(&seen, position, image) ? book_move(&seen, BOOK, COUNT(BOOK)) : NO_MOVE;
        if (move != NO_MOVE)
            return move_from_image(position, image, move);
    }
    return NO_MOVE;
}

static void best_search(Search *search) {
    if (search->may_use_book && book_play(search, book_move_in_any_image(search->root)))
        return;
    patterns_load();
    tables_load(search, time_for_tables(search));
    if (search->solve)
        solve_search(search);
    else
        play_search(search);
}

static void build_tables(Search *search) {
    search->may_use_tables = true;
    tables_load(search, INFINITY);
    while (tables_next_cost() > 0 && tables_grow(search))
        continue;
    search_note(search, "the tables cover groups of up to %d stones", groups.stones);
}

const Game GAME = {
    .name = "clobber",
    .title = "Plywood Clobber",
    .sides = {"White", "Black"},
    .options = OPTIONS,
    .option_count = COUNT(OPTIONS),
    .best = best_search,
    .build = build_tables,
    .bench_fens = {"PpPpP/pPpPp/PpPpP/pPpPp/PpPpP/pPpPp w", "PpPpP/p1PPp/P1ppP/pPpPp/PP1pP/pp1Pp w",
                   "PpPpPpPp/pPpPpPpP/PpPpPpPp/pPpPpPpP/PpPpPpPp/pPpPpPpP/PpPpPpPp/pPpPpPpP w"},
    .bench_depth = 13,
};
