#include "adapters/core/arena/stats/elo.h"

#include <math.h>

static const double Z95 = 1.96;

double score_of(const Sample *sample, int kind) {
    return (double)kind / (sample->kinds - 1);
}

static double elo_of(double score) {
    if (score <= 0 || score >= 1)
        return score <= 0 ? -INFINITY : INFINITY;
    return 400 * log10(score / (1 - score));
}

// The lower end of Wilson's score interval. Unlike mean - error, it holds for a mean near 1. It
// assumes wins and losses alone, which vary most, so it is safe for draws and pairs too.
static double wilson_low(double mean, double total) {
    double z2 = Z95 * Z95, reach = Z95 * sqrt(total * mean * (1 - mean) + z2 / 4);
    return (total * mean + z2 / 2 - reach) / (total + z2);
}

static void set_interval(Estimate *estimate, double half_width, double total) {
    double mean = estimate->score;
    bool open_above = mean + half_width >= 1, open_below = mean - half_width <= 0;
    estimate->low = elo_of(open_above && !open_below ? wilson_low(mean, total) : mean - half_width);
    estimate->high =
        elo_of(open_below && !open_above ? 1 - wilson_low(1 - mean, total) : mean + half_width);
    // Results that are all alike say nothing about their spread.
    estimate->error = half_width > 0 ? (estimate->high - estimate->low) / 2 : NAN;
    if (half_width == 0 && !open_above && !open_below)
        estimate->low = estimate->high = NAN;
}

Estimate estimate_of(const Sample *sample) {
    double total = 0, sum = 0, spread = 0;
    for (int i = 0; i < sample->kinds; i++) {
        total += (double)sample->counts[i];
        sum += (double)sample->counts[i] * score_of(sample, i);
    }
    if (total == 0)
        return (Estimate){NAN, NAN, NAN, NAN, NAN, NAN};
    double mean = sum / total;
    for (int i = 0; i < sample->kinds; i++)
        spread += (double)sample->counts[i] * pow(score_of(sample, i) - mean, 2);
    double deviation = sqrt(spread) / total; // of the mean
    double los = deviation > 0 ? (1 + erf((mean - 0.5) / (sqrt(2) * deviation))) / 2
                               : (mean > 0.5) + 0.5 * (mean == 0.5);
    Estimate estimate = {mean, elo_of(mean), .los = los};
    set_interval(&estimate, Z95 * deviation, total);
    return estimate;
}
