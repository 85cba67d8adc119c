// One colour's clock under GTP: main time, and then Canadian overtime. Times are in milliseconds.
#pragma once

#include "protocol/message.h"

// Start from {0}, which is no clock.
typedef struct {
    double main_time, period; // the settings: `period` is for `period_stones` moves
    int64_t period_stones;
    bool running;
    double left;
    int64_t stones_left; // in this period; 0 during main time
} GtpClock;

// As `time_settings` and `time_left` do.
void gtp_clock_set(GtpClock *clock, double main_time, double period, int64_t period_stones);
void gtp_clock_correct(GtpClock *clock, double left, int64_t stones_left);

void gtp_clock_restart(GtpClock *clock);

// For controllers that never send `time_left`.
void gtp_clock_charge(GtpClock *clock, double elapsed);

// Adds a running clock to the limits, and returns the most that this move may take.
double gtp_clock_limit(const GtpClock *clock, Limits *limits);
