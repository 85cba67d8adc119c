#include "adapters/core/arena/stats/sprt.h"

#include <math.h>
#include <stdio.h>

#include "protocol/base/text.h"

const char *const MODEL_NAMES[3] = {"logistic", "normalized", "bayesian"};

enum { MOST_KINDS = 5, BISECTIONS = 60, REFINEMENTS = 10 };

// No score is taken to be impossible, only rare.
static double count_of(const Sample *sample, int kind) {
    return sample->counts[kind] ? (double)sample->counts[kind] : 0.001;
}

// A hypothesis says that some function f of the score has the mean 0. The likeliest such
// distribution is q_i = p_i / (1 + t f_i), where p is the sample's and t makes the sum of q_i f_i
// zero. That sum falls as t grows, so bisection finds it. Sets q, and returns the log-likelihood,
// less a constant.
static double fit(const Sample *sample, const double *f, double *q) {
    double least = INFINITY, most = -INFINITY, total = 0;
    for (int i = 0; i < sample->kinds; i++) {
        least = fmin(least, f[i]);
        most = fmax(most, f[i]);
        total += count_of(sample, i);
    }
    double low = -1 / most, high = -1 / least, t = 0, likelihood = 0;
    for (int step = 0; step < BISECTIONS; step++) {
        double sum = 0;
        t = (low + high) / 2;
        for (int i = 0; i < sample->kinds; i++)
            sum += count_of(sample, i) * f[i] / (1 + t * f[i]);
        *(sum > 0 ? &low : &high) = t;
    }
    for (int i = 0; i < sample->kinds; i++) {
        q[i] = count_of(sample, i) / total / (1 + t * f[i]);
        likelihood -= count_of(sample, i) * log1p(t * f[i]);
    }
    return likelihood;
}

static double fit_mean(const Sample *sample, double mean) {
    double f[MOST_KINDS] = {0}, q[MOST_KINDS];
    for (int i = 0; i < sample->kinds; i++)
        f[i] = score_of(sample, i) - mean;
    return fit(sample, f, q);
}

// The hypothesis is that the mean lies `lead` standard deviations above 1/2. The deviation depends
// on the distribution, so the fit is repeated from its own result: Van den Bergh's method, from
// "Comments on normalized Elo".
static double fit_lead(const Sample *sample, double lead) {
    double f[MOST_KINDS] = {0}, q[MOST_KINDS] = {0}, likelihood = 0;
    for (int i = 0; i < sample->kinds; i++)
        q[i] = 1.0 / sample->kinds;
    for (int step = 0; step < REFINEMENTS; step++) {
        double mean = 0, variance = 0;
        for (int i = 0; i < sample->kinds; i++)
            mean += q[i] * score_of(sample, i);
        for (int i = 0; i < sample->kinds; i++)
            variance += q[i] * pow(score_of(sample, i) - mean, 2);
        for (int i = 0; i < sample->kinds; i++)
            f[i] = score_of(sample, i) - 0.5 -
                   lead * sqrt(variance) * (1 + pow(score_of(sample, i) - mean, 2) / variance) / 2;
        likelihood = fit(sample, f, q);
    }
    return likelihood;
}

static double expected_score(double elo) {
    return 1 / (1 + pow(10, -elo / 400));
}

// In BayesElo a player wins or loses only by a lead of more than the "draw Elo".
static double bayesian_score(const Sample *games, double elo) {
    double losses = count_of(games, 0), draws = count_of(games, 1), wins = count_of(games, 2);
    double draw_elo = 200 * log10((draws + wins) / losses * (draws + losses) / wins);
    return (1 + expected_score(elo - draw_elo) - expected_score(-elo - draw_elo)) / 2;
}

static double log_likelihood(const Sample *sample, int model, double elo) {
    double games = sample->kinds == MOST_KINDS ? 2 : 1; // in one result
    if (model == MODEL_NORMALIZED)
        return fit_lead(sample, sqrt(games) * elo * log(10) / 800);
    return fit_mean(sample,
                    model == MODEL_BAYESIAN ? bayesian_score(sample, elo) : expected_score(elo));
}

double sprt_llr(const Sprt *sprt, const Sample *sample) {
    return log_likelihood(sample, sprt->model, sprt->elo1) -
           log_likelihood(sample, sprt->model, sprt->elo0);
}

// Wald's bounds: the test accepts elo0 at or below `low`, and elo1 at or above `high`.
void sprt_update(SprtState *state, const Tally *tally, bool may_decide) {
    if (state->verdict)
        return;
    const Sprt *sprt = &state->sprt;
    Sample sample = tally_sample(tally, !sprt->by_games);
    double low = log(sprt->beta / (1 - sprt->alpha)), high = log((1 - sprt->beta) / sprt->alpha);
    state->llr = sprt_llr(sprt, &sample);
    snprintf(state->line, sizeof state->line, "LLR: %.2f (%.2f, %.2f) [%.2f, %.2f]", state->llr,
             low, high, sprt->elo0, sprt->elo1);
    if (may_decide && (state->llr <= low || state->llr >= high))
        state->verdict = state->llr >= high ? "H1 was accepted" : "H0 was accepted";
}

const char *sprt_verdict(const SprtState *state) {
    return state->verdict ? state->verdict : "undecided";
}

json_t *sprt_to_json(const Sprt *sprt, const char *player) {
    return json_pack("{so sf sf sf sf ss sb}", "player", json_text(player), "elo0", sprt->elo0,
                     "elo1", sprt->elo1, "alpha", sprt->alpha, "beta", sprt->beta, "model",
                     MODEL_NAMES[sprt->model], "pairs", !sprt->by_games);
}

bool sprt_from_json(const json_t *json, Sprt *sprt, const char **player) {
    const char *model;
    int by_pairs;
    if (!json || json_unpack((json_t *)json, "{ss sF sF sF sF ss sb}", "player", player, "elo0",
                             &sprt->elo0, "elo1", &sprt->elo1, "alpha", &sprt->alpha, "beta",
                             &sprt->beta, "model", &model, "pairs", &by_pairs) != 0)
        return false;
    sprt->by_games = !by_pairs;
    return (sprt->model = names_find(NAMES(MODEL_NAMES), model)) >= 0;
}
