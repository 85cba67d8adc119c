#include "adapters/core/arena/stats/sprt.h"
#include "tests/check_main.h"

static void check_llr(EloModel model, double elo0, double elo1, Sample sample, double expected) {
    double llr = sprt_llr(&(Sprt){elo0, elo1, 0.05, 0.05, (int)model}, &sample);
    ck_assert_double_eq_tol(llr, expected, 0.025);
}

// The expected values are those of fastchess.
TEST(normalized_elo) {
    check_llr(MODEL_NORMALIZED, 0, 2, (Sample){5, {365, 16618, 36229, 16974, 390}}, 2.25);
    check_llr(MODEL_NORMALIZED, -1.75, 0.25, (Sample){5, {127, 4883, 10712, 5150, 104}}, 3.01);
    check_llr(MODEL_NORMALIZED, 0, 5, (Sample){5, {0, 0, 0, 0, 5550}}, 111.82);
    check_llr(MODEL_NORMALIZED, 0, 2, (Sample){3, {36027, 68692, 36433}}, 0.92);
}

TEST(bayes_elo) {
    check_llr(MODEL_BAYESIAN, 0, 2, (Sample){3, {68526, 128429, 68965}}, -1.26);
    check_llr(MODEL_BAYESIAN, 0.5, 2.5, (Sample){3, {21484, 41111, 21629}}, -1.13);
}

TEST(a_verdict_stands_whatever_follows) {
    SprtState state = {{0, 100, 0.05, 0.05}};
    sprt_update(&state, &(Tally){.pairs = {0, 0, 0, 0, 30}}, false);
    ck_assert_str_eq(sprt_verdict(&state), "undecided");
    sprt_update(&state, &(Tally){.pairs = {0, 0, 0, 0, 30}}, true);
    sprt_update(&state, &(Tally){.pairs = {90, 0, 0, 0, 30}}, true);
    ck_assert_str_eq(sprt_verdict(&state), "H1 was accepted");
}
