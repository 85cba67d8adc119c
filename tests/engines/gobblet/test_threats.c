// The threat shortcuts and the solver, each against trying every move.
#include "search_hooks.h"
#include "tests/engines/core/fixture.h"

static bool some_move_wins(const Position *position, int side) {
    Position turn = *position, child;
    Move moves[MAX_MOVES];
    turn.side = (uint8_t)side;
    turn.reversible = 0;
    for (int i = position_moves(&turn, moves); i-- > 0;) {
        position_play(&child, &turn, moves[i]);
        if (position_result(&child) == win_for(side))
            return true;
    }
    return false;
}

static int threats_seen;

static int count_defences_plainly(const Position *position) {
    Move moves[MAX_MOVES];
    int count = 0, other = !position->side;
    for (int i = distinct_moves(position, 0xFFFF, moves); i-- > 0;) {
        Position child;
        position_play(&child, position, moves[i]);
        Result result = position_result(&child);
        count += result == RESULT_DRAW || (result == RESULT_NONE && !some_move_wins(&child, other));
    }
    return count;
}

static void check_threats(const Position *position) {
    if (position_result(position) != RESULT_NONE)
        return;
    for (int side = WHITE; side <= BLACK; side++)
        ck_assert_msg(can_win_at_once(position, side) == some_move_wins(position, side), "%s",
                      fen_of(position));
    if (can_win_at_once(position, position->side) || !is_threatened(position))
        return;
    Move moves[MAX_MOVES];
    ck_assert_msg(real_defences(position, moves) == count_defences_plainly(position), "%s",
                  fen_of(position));
    threats_seen++;
}

TEST(threats_and_defences_are_exact_under_both_reveal_rules) {
    visit_variants(150, check_threats);
    ck_assert_int_gt(threats_seen, 500);
}

static int wins_seen;

static void check_forced_win(const Position *position) {
    if (position_result(position) != RESULT_NONE || wins_seen >= 12)
        return;
    Answer tuned = answer_of(alphabeta_search, position, 1);
    if (tuned.score != win_in(3))
        return;
    ck_assert_int_eq(answer_of(textbook_alphabeta_search, position, 3).score, win_in(3));
    Position after;
    position_play(&after, position, answer_of(GAME.best, position, NO_LIMIT).best);
    ck_assert_str_eq(answer_of(GAME.best, &after, NO_LIMIT).verdict, "loss");
    wins_seen++;
}

TEST(a_win_seen_past_the_horizon_is_real_and_the_solver_keeps_it) {
    for (size_t i = 0; i < 2; i++) {
        set_options(VARIANTS[i]);
        wins_seen = 0;
        visit_random_games(40, i, check_forced_win);
        ck_assert_int_gt(wins_seen, 3);
    }
}

// Searching the same position without its past must not be taken for the same question.
TEST(positions_near_a_draw_are_filed_apart) {
    Position repeated = *position_of("startpos moves 5111 6144 1112 4443 1211 4344");
    uint64_t fresh = hook_key(&repeated).hash;
    repeated.near_draws = find_near_draws(&repeated);
    ck_assert_uint_ne(hook_key(&repeated).hash, fresh);
    ck_assert_uint_eq(find_near_draws(position_of("startpos moves 5111 6144 1112 4443 1211")), 0);
    Position entered;
    position_play(&entered, &repeated, move_parse(&repeated, "5122"));
    ck_assert_uint_eq(entered.near_draws, 0);
}
