// Time management: how long one move may take.
#pragma once

#include "protocol/message.h"

// Milliseconds, or INFINITY. A search ends by `most`, and starts nothing big after `aim`.
typedef struct {
    double aim, most;
} Allowance;

Allowance time_allowance(const Limits *limits, int side, int turns_left, int overhead);
