// Time management: how long one move may take.
#pragma once

#include "protocol/message.h"

// Milliseconds, or INFINITY. A search ends by `most`, and starts nothing big after `aim`.
typedef struct {
    double aim, most;
} Allowance;

Allowance time_allowance(const Limits *limits, int side, int turns_left, int overhead);

// What is left of an allowance when the search has already pondered on this position for so long.
Allowance time_after_pondering(Allowance allowance, double pondered);
