// What is known of a position's value, for the side to move. In a game that is won by points, a
// value is the final margin. In any other it is WIN, 0 for a draw, or -WIN.
#pragma once

#include "adapters/core/io/text/print.h"

enum { WIN = 30000 };

typedef struct {
    int lower, upper;
} Range;

#define ANY_VALUE ((Range){-WIN, WIN})

static inline bool range_is_exact(Range range) {
    return range.lower == range.upper;
}

// Whether it leaves open if the value is at least `target`.
static inline bool range_is_open(Range range, int target) {
    return range.lower < target && target <= range.upper;
}

static inline bool range_is_empty(Range range) {
    return range.lower > range.upper;
}

static inline bool range_is_within(Range range, Range wider) {
    return range.lower >= wider.lower && range.upper <= wider.upper;
}

static inline Range range_overlap(Range a, Range b) {
    return (Range){max(a.lower, b.lower), min(a.upper, b.upper)};
}

// Reads what follows `solved`, such as "win margin 8". A one-player problem counts as won if it has
// a cost, and lost if it is unreachable.
bool range_from_verdict(const char *verdict, bool has_margins, Range *range, Error *error);

// An exact value as an engine words it; else its bounds, such as "margin 2 to 14" or "draw to win".
ShortText range_text(Range range, bool has_margins);
