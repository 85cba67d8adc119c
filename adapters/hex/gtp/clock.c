#include "adapters/hex/gtp/clock.h"

#include <math.h>

enum { MOST_RESERVE_MS = 100 }; // for the way to the controller

static void start_period(GtpClock *clock) {
    clock->left = clock->period;
    clock->stones_left = clock->period_stones;
}

void gtp_clock_set(GtpClock *clock, double main_time, double period, int64_t period_stones) {
    *clock = (GtpClock){main_time, period, period > 0 ? period_stones : 0};
    gtp_clock_restart(clock);
}

void gtp_clock_correct(GtpClock *clock, double left, int64_t stones_left) {
    clock->running = true;
    clock->left = fmax(left, 0);
    clock->stones_left = stones_left;
}

// A period for no stones is GTP's way to say "no limit".
void gtp_clock_restart(GtpClock *clock) {
    clock->running = clock->period > 0 ? clock->period_stones > 0 : clock->main_time > 0;
    clock->left = clock->main_time;
    clock->stones_left = 0;
    if (clock->main_time == 0)
        start_period(clock);
}

void gtp_clock_charge(GtpClock *clock, double elapsed) {
    if (clock->stones_left == 0 && clock->period_stones > 0 && elapsed >= clock->left) {
        elapsed -= clock->left;
        start_period(clock);
    }
    clock->left = fmax(clock->left - elapsed, 0);
    if (clock->stones_left == 1 && clock->period_stones > 0)
        start_period(clock);
    else if (clock->stones_left > 1)
        clock->stones_left--;
}

static double less_reserve(double time) {
    return time - fmin(time / 10, MOST_RESERVE_MS);
}

double gtp_clock_limit(const GtpClock *clock, Limits *limits) {
    if (clock->stones_left > 0) {
        double share = less_reserve(clock->left / (double)clock->stones_left);
        if (limits->movetime == NO_LIMIT || (double)limits->movetime > share)
            limits->movetime = (int64_t)share;
        return share;
    }
    // The overtime that follows is as good as an increment.
    double overtime = clock->period_stones ? clock->period / (double)clock->period_stones : 0;
    double left = less_reserve(clock->left + overtime);
    limits->time[0] = limits->time[1] = (int64_t)left;
    limits->increment[0] = limits->increment[1] = (int64_t)overtime;
    return left;
}
