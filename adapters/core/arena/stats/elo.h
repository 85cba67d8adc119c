// Elo, its error, and the likelihood of superiority.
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
    double low, high; // the ends of the interval; after a one-sided result one of them is infinite
} Estimate;

// The score of one kind, from 0 to 1.
double score_of(const Sample *sample, int kind);

Estimate estimate_of(const Sample *sample);
