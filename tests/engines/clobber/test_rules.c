#include "tests/engines/core/fixture.h"

const char *const VARIANTS[] = {"Rows=6 Cols=5",  "Rows=4 Cols=4", "Rows=1 Cols=20",
                                "Rows=14 Cols=1", "Rows=2 Cols=9", NULL};

TEST(known_move_counts) {
    ck_assert_uint_eq(count_leaves(position_of("startpos"), 3), 80063);
    ck_assert_uint_eq(count_leaves(position_of("fen pPp/PpP/pPp/PpP w"), 6), 99140);
}

TEST(a1_starts_black_and_white_moves_first) {
    ck_assert_str_eq(fen_of(position_of("startpos")), "PpPpP/pPpPp/PpPpP/pPpPp/PpPpP/pPpPp w");
    ck_assert_str_eq(fen_of(position_of("startpos moves a2a1")),
                     "PpPpP/pPpPp/PpPpP/pPpPp/1pPpP/PPpPp b");
}

TEST(moves_do_not_wrap_round_the_edge) {
    ck_assert_int_eq(position_result(position_of("fen p2/2P w")), RESULT_P2_WIN);
}

TEST(the_largest_boards_work) {
    set_options("Rows=16 Cols=8");
    ck_assert_uint_eq(count_leaves(position_of("startpos"), 1), 16 * 7 + 15 * 8);
    set_options("Cols=1 Rows=128");
    ck_assert_uint_eq(count_leaves(position_of("startpos moves a128a127"), 1), 125);
    set_option("Cols", "2");
    ck_assert_contains(refusal_of("startpos"), "the most is 128");
}

TEST(the_variant_sets_both_sides) {
    set_option("UCI_Variant", "clobber10");
    ck_assert_uint_eq(count_leaves(position_of("startpos"), 1), 180);
    ck_assert_contains(fen_of(position_of("startpos moves i10j10")), "PpPpPpPp1P/");
}

TEST(chess_fields_are_ignored) {
    ck_assert_str_eq(fen_of(position_of("fen P10p b - - 0 1")), "P10p b");
}

TEST(the_first_player_wins_4x4) {
    set_options("Rows=4 Cols=4");
    ck_assert_str_eq(answer_of(GAME.best, position_of("startpos"), NO_LIMIT).verdict, "win");
}
