// The graph net: what it is shown, and what must make no difference to it.
#include <math.h>

#include "nn/graph.h"
#include "policy_value.h"
#include "symmetry.h"
#include "tests/engines/core/fixture.h"

static const char *const BOARDS[] = {"Rows=6 Cols=5", "Rows=7 Cols=9", "Rows=16 Cols=8",
                                     "Rows=128 Cols=1", "Rows=4 Cols=26"};

static void visit_boards(void (*visit)(const Position *position)) {
    for (size_t i = 0; i < COUNT(BOARDS); i++) {
        set_option("Cols", "1");
        set_options(BOARDS[i]);
        visit_random_games(2, i, visit);
    }
}

TEST(every_row_of_weights_has_a_pattern) {
    int most = 0;
    for (int pattern = 0; pattern < PATTERNS; pattern++)
        for (int view = 0; view < VIEWS; view++)
            most = max(most, pattern_views[pattern][view]);
    ck_assert_int_eq(most, STONE_FEATURES - 1);
}

static float prior_of(const PolicyValue *evaluation, Move move) {
    for (int i = 0; i < evaluation->count; i++)
        if (evaluation->moves[i] == move)
            return evaluation->priors[i];
    return 0;
}

static void check_moves(const Position *position) {
    PolicyValue evaluation = {0};
    Move moves[MAX_MOVES];
    policy_value_of(position, &evaluation);
    ck_assert_int_eq(evaluation.count, position_moves(position, moves));
    for (int i = 0; i < evaluation.count; i++)
        ck_assert_msg(prior_of(&evaluation, moves[i]) > 0, "%s", fen_of(position));
}

TEST(every_legal_move_has_a_prior) {
    visit_boards(check_moves);
}

// A digest of the priors that their order does not change.
static float squares_of(const PolicyValue *evaluation) {
    float sum = 0;
    for (int i = 0; i < evaluation->count; i++)
        sum += evaluation->priors[i] * evaluation->priors[i];
    return sum;
}

static void check_images(const Position *position) {
    PolicyValue plain = {0}, turned = {0};
    Position seen;
    policy_value_of(position, &plain);
    for (int image = 0; image < IMAGES; image++) {
        if (!position_image(&seen, position, image))
            continue;
        policy_value_of(&seen, &turned);
        ck_assert_msg(turned.chance == plain.chance, "%s", fen_of(position));
        ck_assert_msg(fabsf(squares_of(&turned) - squares_of(&plain)) < 1e-5F, "%s",
                      fen_of(position));
    }
}

TEST(mirror_images_and_colours_are_judged_alike) {
    visit_boards(check_images);
}

// Against one enemy at the end, a row of N stones is worth N - 1 ups.
TEST(the_side_with_a_long_row_is_ahead) {
    ck_assert_int_gt(learned_score(position_of("fen PPPPPPPPPPPp/12/PpPp8 w")), 300);
    ck_assert_int_lt(learned_score(position_of("fen PPPPPPPPPPPp/12/PpPp8 b")), -300);
}
