#include <math.h>
#include <stdlib.h>

#include "adapters/core/arena/schedule/schedule.h"
#include "adapters/core/arena/stats/sprt.h"
#include "adapters/core/cli/shell.h"
#include "tests/check_main.h"

static void check_estimate(Sample sample, double elo, double error, double los) {
    Estimate estimate = estimate_of(&sample);
    ck_assert_double_eq_tol(estimate.elo, elo, 0.005);
    ck_assert_double_eq_tol(estimate.error, error, 0.005);
    ck_assert_double_eq_tol(100 * estimate.los, los, 0.005);
}

TEST(elo_and_its_error) {
    check_estimate((Sample){3, {96, 111, 136}}, 40.70, 30.43, 99.60);
    check_estimate((Sample){5, {34, 54, 63, 64, 75}}, 55.58, 27.65, 100.00);
    check_estimate((Sample){5, {332, 433, 498, 333, 334}}, -8.64, 10.33, 5.05);
}

static double llr(double elo0, double elo1, Sample sample) {
    return sprt_llr(&(Sprt){elo0, elo1, 0.05, 0.05}, &sample);
}

TEST(the_exact_log_likelihood_ratio) {
    ck_assert_double_eq_tol(llr(0.5, 2.5, (Sample){5, {223, 9863, 21279, 10037, 246}}), -3.07,
                            0.005);
    ck_assert_double_eq_tol(llr(0, 10, (Sample){5, {0, 0, 1, 0, 20}}), 0.60, 0.005);
    ck_assert_double_eq_tol(llr(0, 10, (Sample){5, {0, 0, 100, 0, 0}}), -2.91, 0.005);
    SprtState test = {{0, 5, 0.05, 0.05}};
    sprt_update(&test, &(Tally){0}, true);
    ck_assert_ptr_nonnull(strstr(test.line, "(-2.94, 2.94)"));
}

TEST(one_sided_results_have_no_finite_elo) {
    ck_assert(isinf(estimate_of(&(Sample){3, {0, 0, 5}}).elo));
    ck_assert_double_eq(estimate_of(&(Sample){5, {0, 0, 9, 0, 0}}).los, 0.5);
    ck_assert(isnan(estimate_of(&(Sample){3, {0}}).elo));
    ck_assert(isnan(estimate_of(&(Sample){5, {0, 1, 0, 0, 0}}).error));
}

TEST(a_round_robin_has_every_ordered_pair_once_a_round) {
    Schedule schedule = {ROUND_ROBIN, 5, 3, 0, 1};
    int games[3][5][5] = {0};
    for (int64_t index = 0; index < schedule_size(&schedule); index++) {
        Fixture fixture = schedule_fixture(&schedule, index);
        games[fixture.round][fixture.players[0]][fixture.players[1]]++;
    }
    for (int i = 0; i < 3 * 25; i++)
        ck_assert_int_eq(games[i / 25][i / 5 % 5][i % 5], i / 5 % 5 != i % 5);
}

TEST(shards_share_out_whole_pairs) {
    Schedule schedule = {GAUNTLET, 4, 5, 0, 4};
    int64_t total = 0;
    for (; schedule.shard < schedule.shards; schedule.shard++) {
        int64_t mine = 0;
        for (int64_t index = 0; index < 100; index++) {
            mine += schedule_includes(&schedule, index);
            ck_assert(schedule_includes(&schedule, index) ==
                      schedule_includes(&schedule, index ^ 1));
        }
        ck_assert_int_eq(mine, schedule_shard_size(&schedule));
        total += mine;
    }
    ck_assert_int_eq(total, 30);
}

TEST(a_command_is_split_and_never_expanded) {
    static const char *const EXPECTED[] = {"my bot", "a'b", "c d", "$HOME;", "", "x\"y"};
    Words words = {0};
    Error error;
    ck_assert(shell_split("'my bot' \"a'b\" c\\ d $HOME; '' \"x\\\"y\"", &words, &error));
    ck_assert_uint_eq(words.count, COUNT(EXPECTED));
    for (size_t i = 0; i < COUNT(EXPECTED); i++)
        ck_assert_str_eq(words.at[i], EXPECTED[i]);
    ck_assert(!shell_split("'open", &words, &error));
    words_clear(&words);
}
