#include "engines/core/search/time_manager.h"

#include <math.h>

enum { BARE_GO_MS = 1000 };

// The part of a limit that may be used: the rest is kept for the answer to arrive. If the overhead
// would take all of it, a quarter is used anyway, up to 3 ms.
static double usable(double limit, int overhead) {
    return fmax(0.99 * limit - overhead, fmin(limit / 4, 3));
}

static Allowance share_of_clock(const Limits *limits, int side, int turns_left, int overhead) {
    double turns = max(turns_left, 2);
    if (limits->movestogo > 0)
        turns = fmin(turns, (double)limits->movestogo);
    double left = usable((double)limits->time[side], overhead);
    double share = left / turns + 0.8 * (double)max64(limits->increment[side], 0);
    double most = fmin(2 * share, left * (turns > 1 ? 0.5 : 0.9));
    return (Allowance){fmin(share, most), most};
}

Allowance time_allowance(const Limits *limits, int side, int turns_left, int overhead) {
    Allowance allowance = {INFINITY, INFINITY};
    bool clocked = limits->time[side] != NO_LIMIT;
    if (clocked)
        allowance = share_of_clock(limits, side, turns_left, overhead);
    if (limits->movetime != NO_LIMIT)
        allowance.most = fmin(allowance.most, usable((double)limits->movetime, overhead));
    else if (!clocked && limits_depth(limits) == NO_LIMIT && limits->nodes == NO_LIMIT &&
             !limits->infinite && !limits->solve)
        allowance.most = usable(BARE_GO_MS, overhead);
    return allowance;
}

// Time that is saved on a clock goes to later moves. A `movetime` cannot be saved, so it stays
// whole.
Allowance time_after_pondering(Allowance allowance, double pondered) {
    if (!isfinite(allowance.aim))
        return allowance;
    return (Allowance){fmax(allowance.aim - pondered, 0), fmax(allowance.most - pondered, 0)};
}
