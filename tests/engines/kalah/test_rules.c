#include "tests/engines/core/fixture.h"

const char *const VARIANTS[] = {"Holes=6 Stones=4",
                                "Holes=4 Stones=3 Capture=empty",
                                "Holes=3 Stones=9 Capture=standard Pie=true",
                                "Holes=2 Stones=2",
                                "Holes=5 Stones=3 Pie=false Majority=true",
                                "Holes=10 Stones=2 Majority=false",
                                NULL};

#define assert_leads_to(text, fen) ck_assert_str_eq(fen_of(position_of(text)), fen)

TEST(known_move_counts) {
    ck_assert_uint_eq(count_leaves(position_of("startpos"), 6), 32243);
    ck_assert_uint_eq(
        count_leaves(position_of("fen 1,14,0,4,17,6,19,17/4/14,13,13,1,0,0,0,0/5 n"), 6), 85457);
}

TEST(a_last_stone_in_the_store_earns_a_turn) {
    assert_leads_to("startpos moves 1", "0,7,7,7,7,7/1/6,6,6,6,6,6/0 s");
}

TEST(a_lap_refills_its_hole_and_skips_the_other_store) {
    assert_leads_to("fen 6,1/0/1,1/0 s moves 1", "1,3/1/2,2/0 n");
    assert_leads_to("fen 5,1/0/1,1/0 s moves 1", "0,2/4/2,0/0 n"); // and may capture there
}

TEST(a_lone_stone_is_banked_only_under_the_empty_rule) {
    assert_leads_to("fen 1,0,1/0/1,0,1/0 s moves 1", "0,1,1/0/1,0,1/0 n");
    set_option("Capture", "empty");
    assert_leads_to("fen 1,0,1/0/1,0,1/0 s moves 1", "0,0,1/1/1,0,1/0 n");
}

TEST(an_empty_row_ends_the_game) {
    assert_leads_to("fen 0,1/0/2,3/0 s moves 2", "0,0/1/0,0/5 s");
    ck_assert_int_eq(position_result(position_of("fen 0,1/0/2,3/0 s moves 2")), RESULT_P2_WIN);
}

TEST(the_swap_turns_the_board_round) {
    set_option("Pie", "true");
    assert_leads_to("startpos moves 1", "0,7,7,7,7,7/1/6,6,6,6,6,6/0 n pie");
    assert_leads_to("startpos moves 1 swap", "6,6,6,6,6,6/0/0,7,7,7,7,7/1 s");
    ck_assert_contains(refusal_of("startpos moves 1 2 swap"), "swap");
}

TEST(a_majority_ends_the_game_only_if_asked) {
    ck_assert_int_eq(position_result(position_of("fen 1,1/5/1,1/0 n")), RESULT_NONE);
    set_option("Majority", "true");
    ck_assert_int_eq(position_result(position_of("fen 1,1/5/1,1/0 n")), RESULT_P1_WIN);
    ck_assert_int_eq(position_result(position_of("fen 1,1/4/1,1/0 n")), RESULT_NONE);
}

static void check_stones(const Position *position) {
    int stones = position->stores[SOUTH] + position->stores[NORTH];
    for (int hole = 0; hole < position->holes; hole++)
        stones += position->rows[SOUTH][hole] + position->rows[NORTH][hole];
    ck_assert_int_eq(stones, 2 * rules.holes * rules.stones);
}

TEST(stones_are_conserved) {
    visit_variants(10, check_stones);
    set_options("Holes=16 Stones=16");
    visit_random_games(10, 1, check_stones);
}

TEST(published_margins_of_small_games) {
    static const char *const STANDARD[] = {"win margin 2", "win margin 6", "win margin 6"};
    static const char *const EMPTY[] = {"win margin 2", "win margin 6", "win margin 8"};
    for (int stones = 1; stones <= 3; stones++) {
        set_options("Holes=4 Capture=standard");
        rules.stones = stones;
        ck_assert_str_eq(answer_of(GAME.best, position_of("startpos"), NO_LIMIT).verdict,
                         STANDARD[stones - 1]);
        set_option("Capture", "empty");
        ck_assert_str_eq(answer_of(GAME.best, position_of("startpos"), NO_LIMIT).verdict,
                         EMPTY[stones - 1]);
    }
}

TEST(bad_fens_name_their_cause) {
    ck_assert_contains(refusal_of("fen 1,1/0/1/0 s"), "South has 2 holes, but North has 1");
    ck_assert_contains(refusal_of("fen 1,-1/0/1,1/0 s"), "-1");
    ck_assert_contains(refusal_of("fen 500,500/0/1,1/0 s"), "1002 stones");
    ck_assert_contains(refusal_of("fen 1/0/1/0 w"), "'w'");
}

// Hole 6 banks the stone that makes a majority. Other sowings promise a wider margin, but are not
// proved to win at this depth.
TEST(under_a_majority_a_sure_win_beats_a_hope_of_a_wider_one) {
    set_option("Majority", "true");
    const Position *position = position_of("fen 5,4,0,0,0,2/36/0,0,0,0,0,1/24 s");
    Answer answer = answer_of(alphabeta_search, position, 1);
    ck_assert_int_eq(answer.best, 5);
    ck_assert_int_eq(answer.score, POINT * (37 - 24));
}
