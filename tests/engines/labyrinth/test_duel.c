// What duel.c claims without search, against plain search to the end of the game.
#include "race.h"
#include "search_hooks.h"
#include "tests/engines/core/fixture.h"

static int plain_score(const Position *position, int ply, int alpha, int beta) {
    Move moves[MAX_MOVES];
    int count = position_moves(position, moves);
    if (count == 0)
        return final_score(position, position_result(position), ply);
    for (int i = 0; i < count && alpha < beta && alpha < win_in(ply + 1); i++) {
        Position child;
        position_play(&child, position, moves[i]);
        alpha = max(alpha, -plain_score(&child, ply + 1, -beta, -alpha));
    }
    return alpha;
}

static int races, survivals;

static void check_duel(const Position *position) {
    int open = 0, turns[2];
    for (int row = 0; row < position->rows; row++)
        open += count_bits(position->open[row]);
    if (position_result(position) != RESULT_NONE || open > (rules.wait ? 9 : 13))
        return;
    int score = plain_score(position, 0, -SCORE_INFINITE, SCORE_INFINITE);
    Bounds bounds = hook_bounds(position, 0);
    ck_assert_msg(bounds.lower <= score && score <= bounds.upper, "%s", fen_of(position));
    // The search must find the fastest win and the longest defence, not just the winner.
    ck_assert_msg(answer_of(GAME.best, position, 40).score == score, "%s", fen_of(position));
    race_distances(position, turns);
    ++*(turns[0] == CUT_OFF && turns[1] == CUT_OFF ? &survivals : &races);
}

TEST(bounds_and_searches_agree_with_plain_search) {
    set_option("Hash", "1");
    for (rules.board_seed = 0; rules.board_seed < 600; rules.board_seed++) {
        rules.size = 4 + rules.board_seed % 3 / 2;
        rules.wait = rules.board_seed % 4 == 0;
        visit_random_games(1, (uint64_t)rules.board_seed, check_duel);
    }
    ck_assert_int_gt(races, 1000);
    ck_assert_int_gt(survivals, 200);
}

TEST(a_large_race_is_decided_at_once) {
    set_option("Size", "64");
    Answer answer = answer_of(GAME.best, position_of("startpos"), NO_LIMIT);
    ck_assert(is_decisive(answer.score));
    ck_assert_int_le(answer.nodes, 2 * MAX_MOVES);
}

TEST(cells_out_of_reach_are_not_hashed) {
    uint64_t hash = hook_key(position_of("fen A.B.##..X A")).hash;
    ck_assert_uint_eq(hook_key(position_of("fen A.B.##.#X A")).hash, hash);
    ck_assert_uint_ne(hook_key(position_of("fen A#B.##..X A")).hash, hash);
}
