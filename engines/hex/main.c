#include "engines/core/nn/eval_file.h"
#include "engines/core/search/book.h"
#include "nn/net.h"
#include "path/path.h"
#include "symmetry.h"

static char *MODE_NAMES[] = {"game", "path"};

static const Option OPTIONS[] = {
    {SPIN_OPTION("Size", rules.size, 2, MAX_SIZE), .is_rule = true},
    {CHECK_OPTION("Swap", rules.swap), .is_rule = true},
    {COMBO_OPTION("Mode", rules.mode, MODE_NAMES), .is_rule = true},
    {SPIN_OPTION("Expansions", rules.expansions, 1, 1000000), .is_rule = true},
    {EVAL_FILE_OPTION},
};

static const BookEntry BOOK[] = {
#include "proved.inc"
};

static void init(void) {
    path_init();
    net_init();
    book_open(BOOK, COUNT(BOOK));
}

static const Agent AGENTS[] = {{"astar", astar_search, true}, {"rta", real_time_search, false}};

const Game GAME = {
    .name = "hex",
    .title = "Plywood Hex",
    .sides = {"Black", "White"},
    .init = init,
    .options = OPTIONS,
    .option_count = COUNT(OPTIONS),
    .best = player_search,
    .broken_rule = move_broken_rule,
    .agents = AGENTS,
    .agent_count = COUNT(AGENTS),
    .is_solo = is_solo,
    .canonical_key = canonical_key,
    .learned_score = net_score,
    .nets_checksum = nets_checksum,
    .mirror = half_turn,
    .random_move_rate = 1,
    .write_count = path_write_weight,
    .bench_fens = {"......./......./....w../...b.../......./......./....... b",
                   ".........../.........../.........../......w..../.........../.....b...../"
                   ".........../....w.b..../.........../.........../........... b"},
    .bench_depth = 8,
};
