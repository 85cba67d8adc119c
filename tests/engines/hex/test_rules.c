#include "tests/engines/core/fixture.h"

const char *const VARIANTS[] = {
    "Size=2", "Size=3 Swap=true", "Size=4", "Size=6 Swap=false", "Size=4 Mode=path", NULL};

TEST(known_move_counts) {
    ck_assert_uint_eq(count_leaves(position_of("fen .../.../... b"), 7), 146880);
}

TEST(cells_touch_as_in_hexgui) {
    ck_assert_int_eq(position_result(position_of("fen ..b/.b./b.. w")), RESULT_P1_WIN);
    ck_assert_int_eq(position_result(position_of("fen b../.b./..b w")), RESULT_NONE);
    ck_assert_int_eq(position_result(position_of("fen .../ww./... w moves c1")), RESULT_P2_WIN);
}

TEST(a_winding_chain_connects) {
    const char *text = "fen b....../b..bbb./b.b..b./bb..b../...b.../...bbb./....... b moves f7";
    ck_assert_int_eq(position_result(position_of(text)), RESULT_P1_WIN);
}

// A full board has exactly one winner, so a game cannot run out of moves undecided.
static void check_winner(const Position *position) {
    for (int side = BLACK; side <= WHITE; side++)
        ck_assert_int_eq(is_connected(&position->stones[side], position->size, side),
                         position_result(position) == win_for(side));
    ck_assert(cells_any(empty_cells(position)) || position_result(position) != RESULT_NONE);
}

TEST(every_connection_is_noticed) {
    visit_random_games(20, 1, check_winner);
}

TEST(the_swap_mirrors_and_recolours) {
    set_options("Size=3 Swap=true");
    ck_assert_str_eq(fen_of(position_of("startpos moves c1 swap")), ".../.../w.. b");
    ck_assert_contains(refusal_of("startpos moves c1 swap a1 swap"), "swap");
    set_option("Swap", "false");
    ck_assert_contains(refusal_of("startpos moves c1 swap"), "swap");
}

TEST(path_tiles_touch_their_own_side_and_weigh_by_their_order) {
    set_option("Mode", "path");
    ck_assert_contains(refusal_of("fen .../w../... b moves b2"), "b2");
    const Position *done = position_of("fen .../w../... b moves c1 b2 a3");
    ck_assert_str_eq(fen_of(done), "..b/wb./b.. b 3");
    ck_assert_double_eq_tol(done->weight, 3 + 1.0 / 2 + 1.0 / 3, 1e-9);
    ck_assert_int_eq(position_result(done), RESULT_P1_WIN);
}

TEST(only_the_short_diagonal_wins_4x4) {
    Answer answer = answer_of(GAME.best, position_of("fen ..../..../..../.... b"), NO_LIMIT);
    ck_assert_str_eq(answer.verdict, "win");
    ck_assert_int_eq(answer.best / ROW_STRIDE + answer.best % ROW_STRIDE, 5);
}

TEST(bad_boards_name_their_cause) {
    ck_assert_contains(refusal_of("fen .../.x./... b"), "row 2, column 2");
    ck_assert_contains(refusal_of("fen .../... b"), "square");
    ck_assert_contains(refusal_of("startpos moves l1"), "not a move on this board");
}
