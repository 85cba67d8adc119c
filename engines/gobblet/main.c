#include "engines/core/alphabeta/hooks.h"
#include "engines/core/nn/eval_file.h"
#include "engines/core/search/book.h"
#include "symmetry.h"

static char *REVEAL_NAMES[] = {"cover", "instant"};
static char *REPETITION_NAMES[] = {"draw", "ignore"};

static const Option OPTIONS[] = {
    {COMBO_OPTION("Reveal", rules.reveal, REVEAL_NAMES), .is_rule = true},
    {COMBO_OPTION("Repetition", rules.repetition, REPETITION_NAMES), .is_rule = true},
    {EVAL_FILE_OPTION},
};

static const BookEntry BOOK[] = {
#include "book.inc"
};

static void init(void) {
    symmetry_init();
    eval_file_init();
    book_open(BOOK, COUNT(BOOK));
}

static void turn_board(Position *image, const Position *position) {
    *image = position_image(position, QUARTER_TURN);
}

const Game GAME = {
    .name = "gobblet",
    .title = "Plywood Gobblet",
    .sides = {"White", "Black"},
    .init = init,
    .options = OPTIONS,
    .option_count = COUNT(OPTIONS),
    .best = player_search,
    .broken_rule = move_broken_rule,
    .canonical_key = canonical_key,
    .mirror = turn_board,
    .learned_score = hook_net_score,
    .nets_checksum = eval_file_checksum,
    .bench_fens = {"-,-,-,-/-,-,-,-/-,-,-,-/-,-,-,- 444 444 w",
                   "D,-,-,-/-,d,-,-/-,D,d,-/-,-,-,- 334 334 w",
                   "-,-,-,d/-,D,d,-/-,C,D,-/c,-,-,- 234 234 w"},
    .bench_depth = 11,
};
