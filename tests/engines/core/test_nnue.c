// The NNUE of any game that has one.
#include "engines/core/alphabeta/hooks.h"
#include "tests/engines/core/fixture.h"

#ifdef HAS_HOOK_NET
static int positions_seen;

static void check_features(const Position *position) {
    uint16_t features[SLOTS];
    RatedMove moves[MAX_MOVES];
    MoveFeature of_moves[MAX_MOVES][MOVE_SLOTS];
    bool fits = true;
    for (int slot = position_features(position, features); slot-- > 0;)
        fits &= features[slot] < FEATURES;
    int count = position_result(position) == RESULT_NONE ? hook_moves(position, moves) : 0;
    move_features(position, moves, count, of_moves);
    for (int i = 0; i < count * MOVE_SLOTS; i++)
        fits &= of_moves[i / MOVE_SLOTS][i % MOVE_SLOTS] < MOVE_FEATURES;
    ck_assert_msg(fits, "%s", fen_of(position));
}

TEST(every_feature_has_weights) {
    visit_variants(20, check_features);
}

// Loading a net makes the accumulator start afresh.
static void check_update(const Position *position) {
    NnueValue updated = nnue_value(position);
    if (positions_seen++ % 7 > 0)
        return;
    eval_file_init();
    ck_assert_int_eq(nnue_value(position).value, updated.value);
    ck_assert_int_eq(nnue_value(position).spread, updated.spread);
}

TEST(an_updated_accumulator_equals_a_fresh_one) {
    for (int games = 3; positions_seen < 100; games *= 2)
        visit_variants(games, check_update);
}
#endif
