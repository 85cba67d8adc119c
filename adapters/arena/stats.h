// Elo, its error, the likelihood of superiority, and the sequential probability ratio test.
#pragma once

#include "protocol/base/base.h"

// How often each score occurred, from worst to best in equal steps: three kinds of score for
// games, and five for pairs of games.
typedef struct {
    int kinds;
    int64_t counts[5];
} Sample;

// Elo and its 95% error are infinite, or NAN, where the sample cannot bound them.
typedef struct {
    double score, elo, error, los;
} Estimate;

Estimate estimate_of(const Sample *sample);

typedef struct {
    double elo0, elo1, alpha, beta;
} Sprt;

// The exact log-likelihood ratio of elo1 against elo0.
double sprt_llr(const Sprt *sprt, const Sample *sample);

// The test accepts elo0 at or below the first, and elo1 at or above the second.
double sprt_lower_bound(const Sprt *sprt);
double sprt_upper_bound(const Sprt *sprt);
