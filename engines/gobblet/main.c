#include "player.h"
#include "symmetry.h"

static char *REVEAL_NAMES[] = {"cover", "instant"};
static char *REPETITION_NAMES[] = {"draw", "ignore"};

static const Option OPTIONS[] = {
    {COMBO_OPTION("Reveal", rules.reveal, REVEAL_NAMES), .is_rule = true},
    {COMBO_OPTION("Repetition", rules.repetition, REPETITION_NAMES), .is_rule = true},
};

const Game GAME = {
    .name = "gobblet",
    .title = "Plywood Gobblet",
    .sides = {"White", "Black"},
    .init = symmetry_init,
    .options = OPTIONS,
    .option_count = COUNT(OPTIONS),
    .best = player_search,
    .canonical_key = canonical_key,
    .bench_fens = {"-,-,-,-/-,-,-,-/-,-,-,-/-,-,-,- 444 444 w",
                   "D,-,-,-/-,d,-,-/-,D,d,-/-,-,-,- 334 334 w",
                   "-,-,-,d/-,D,d,-/-,C,D,-/c,-,-,- 234 234 w"},
    .bench_depth = 7,
};
