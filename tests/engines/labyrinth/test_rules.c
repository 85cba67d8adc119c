#include "race.h"
#include "tests/engines/core/fixture.h"

const char *const VARIANTS[] = {"Size=4 BoardSeed=2",
                                "Size=5 BoardSeed=3",
                                "Size=8 BoardSeed=4",
                                "Size=5 BoardSeed=5 Wait=true",
                                "Size=4 BoardSeed=6",
                                "Size=6 Wait=false Travellers=1",
                                NULL};

TEST(known_move_counts) {
    ck_assert_uint_eq(count_leaves(position_of("fen A.../..D./..../...B A"), 7), 65081);
    ck_assert_uint_eq(count_leaves(position_of("fen A.../.X../..../..B. A"), 5), 4602);
}

TEST(moving_and_jumping_leave_a_wall) {
    ck_assert_str_eq(fen_of(position_of("fen A.../.#../.D.B A moves me mn js")),
                     "##../.#.B/.a.# B");
    ck_assert_str_eq(fen_of(position_of("fen AD./..B A moves we")), "AX./..B B");
}

TEST(having_no_action_loses) {
    ck_assert_int_eq(position_result(position_of("fen A##./#B../#.D./.... A")), RESULT_P2_WIN);
    ck_assert_int_eq(position_result(position_of("fen A##D A")), RESULT_P2_WIN);
}

TEST(with_wait_only_arrival_wins_and_two_passes_draw) {
    set_option("Wait", "true");
    const Position *passed = position_of("fen A##./#B../#.D./.... A moves pass");
    ck_assert_str_eq(fen_of(passed), "A##./#B../#.D./.... B pass");
    ck_assert_int_eq(position_result(passed), RESULT_NONE);
    ck_assert_int_eq(position_result(position_of("fen A.D.B A moves pass pass")), RESULT_DRAW);
}

TEST(boards_are_drawn_as_the_course_does) {
    int walls = 0;
    set_option("Size", "12");
    for (rules.board_seed = 0; rules.board_seed < 100; rules.board_seed++) {
        const Position *board = position_of("startpos");
        const int cells[] = {board->at[0], board->at[1], board->goal, board->at[0]};
        for (int i = 0; i < 3; i++)
            ck_assert(row_of(cells[i]) != row_of(cells[i + 1]) &&
                      col_of(cells[i]) != col_of(cells[i + 1]));
        ck_assert_int_eq(position_result(board), RESULT_NONE);
        for (const char *symbol = fen_of(board); *symbol; symbol++)
            walls += *symbol == '#';
    }
    ck_assert_double_eq_tol(walls / (100.0 * 141), 1.0 / 3, 0.02);
}

TEST(the_race_counts_turns) {
    int turns[2];
    race_distances(position_of("fen A#.#.D##B A"), turns);
    ck_assert_int_eq(turns[0], 3);
    ck_assert_int_eq(turns[1], CUT_OFF);
}

TEST(impossible_boards_are_refused) {
    ck_assert_contains(refusal_of("fen A.A/.D. A"), "row 1, column 3: a second traveller A");
    ck_assert_contains(refusal_of("fen A../..B A"), "no destination");
    ck_assert_contains(refusal_of("fen A.D B"), "'B' is to move");
}
