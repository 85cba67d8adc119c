#include "adapters/arena/stats.h"

#include <math.h>

static double score_of(const Sample *sample, int kind) {
    return (double)kind / (sample->kinds - 1);
}

static double elo_of(double score) {
    if (score <= 0 || score >= 1)
        return score <= 0 ? -INFINITY : INFINITY;
    return 400 * log10(score / (1 - score));
}

Estimate estimate_of(const Sample *sample) {
    double total = 0, sum = 0, spread = 0;
    for (int i = 0; i < sample->kinds; i++) {
        total += (double)sample->counts[i];
        sum += (double)sample->counts[i] * score_of(sample, i);
    }
    if (total == 0)
        return (Estimate){NAN, NAN, NAN, NAN};
    double mean = sum / total;
    for (int i = 0; i < sample->kinds; i++)
        spread += (double)sample->counts[i] * pow(score_of(sample, i) - mean, 2);
    double deviation = sqrt(spread) / total, half_width = 1.96 * deviation; // of the mean
    double los = deviation > 0 ? (1 + erf((mean - 0.5) / (sqrt(2) * deviation))) / 2
                               : (mean > 0.5) + 0.5 * (mean == 0.5);
    // Results that are all alike say nothing about their spread.
    double margin =
        deviation > 0 ? (elo_of(mean + half_width) - elo_of(mean - half_width)) / 2 : NAN;
    return (Estimate){mean, elo_of(mean), margin, los};
}

// The likeliest distribution with the hypothesis's mean is q_i = p_i / (1 + t f_i), where f_i is
// each score's distance from that mean, and t makes the sum of q_i f_i zero. That sum falls as t
// grows, so bisection finds it. Returns the log-likelihood, less a constant.
static double log_likelihood(const Sample *sample, double elo) {
    double mean = 1 / (1 + pow(10, -elo / 400)), counts[5], low = -1 / (1 - mean), high = 1 / mean;
    for (int i = 0; i < sample->kinds; i++)
        counts[i] = sample->counts[i] ? (double)sample->counts[i] : 0.001;
    for (int step = 0; step < 100; step++) {
        double t = (low + high) / 2, sum = 0;
        for (int i = 0; i < sample->kinds; i++)
            sum +=
                counts[i] * (score_of(sample, i) - mean) / (1 + t * (score_of(sample, i) - mean));
        *(sum > 0 ? &low : &high) = t;
    }
    double likelihood = 0;
    for (int i = 0; i < sample->kinds; i++)
        likelihood -= counts[i] * log1p((low + high) / 2 * (score_of(sample, i) - mean));
    return likelihood;
}

double sprt_llr(const Sprt *sprt, const Sample *sample) {
    return log_likelihood(sample, sprt->elo1) - log_likelihood(sample, sprt->elo0);
}

double sprt_lower_bound(const Sprt *sprt) {
    return log(sprt->beta / (1 - sprt->alpha));
}

double sprt_upper_bound(const Sprt *sprt) {
    return log((1 - sprt->beta) / sprt->alpha);
}
