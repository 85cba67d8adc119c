// The graph net: what it is shown, and what must make no difference to it.
#include <math.h>

#include "nn/graph.h"
#include "search_hooks.h"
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
    hook_evaluate(position, &evaluation);
    ck_assert_int_eq(evaluation.count, position_moves(position, moves));
    for (int i = 0; i < evaluation.count; i++)
        ck_assert_msg(prior_of(&evaluation, moves[i]) > 0, "%s", fen_of(position));
}

TEST(every_legal_move_has_a_prior) {
    visit_boards(check_moves);
}

static uint64_t key_after(const Position *position, Move move, int image) {
    Position child, seen;
    position_play(&child, position, move);
    position_image(&seen, &child, image);
    return position_key(&seen);
}

// The move in `seen` that is the image of one in `position`.
static Move move_image(const Position *position, Move move, const Position *seen, int image) {
    Move moves[MAX_MOVES];
    int count = position_moves(seen, moves);
    uint64_t key = key_after(position, move, image);
    for (int i = 0; i < count; i++)
        if (key_after(seen, moves[i], 0) == key)
            return moves[i];
    return NO_MOVE;
}

static void check_images(const Position *position) {
    PolicyValue plain = {0}, turned = {0};
    Position seen;
    hook_evaluate(position, &plain);
    for (int image = 0; image < IMAGES; image++) {
        if (!position_image(&seen, position, image))
            continue;
        hook_evaluate(&seen, &turned);
        ck_assert_msg(turned.chance == plain.chance, "%s", fen_of(position));
        for (int i = image; i < plain.count; i += IMAGES) {
            float prior = prior_of(&turned, move_image(position, plain.moves[i], &seen, image));
            ck_assert_msg(fabsf(prior - plain.priors[i]) < 1e-5F, "%s", fen_of(position));
        }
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
