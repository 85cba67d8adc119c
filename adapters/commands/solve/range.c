#include "adapters/commands/solve/range.h"

static const char *outcome_of(int value) {
    return value > 0 ? "win" : value < 0 ? "loss" : "draw";
}

static bool read_margin(const char *verdict, int sign, Range *range) {
    ShortText prefix = short_text("%s margin ", outcome_of(sign));
    const char *number = text_after(verdict, prefix.text);
    int64_t margin;
    if (!number || !parse_integer(number, "margin", 1 - WIN, WIN - 1, &margin, &(Error){0}))
        return false;
    *range = (Range){(int)margin, (int)margin};
    return (margin > 0) - (margin < 0) == sign;
}

bool range_from_verdict(const char *verdict, bool has_margins, Range *range, Error *error) {
    const char *outcome = text_after(verdict, "cost ")         ? "win"
                          : text_equal(verdict, "unreachable") ? "loss"
                                                               : verdict;
    for (int sign = -1; sign <= 1; sign++) {
        if (has_margins && read_margin(verdict, sign, range))
            return true;
        // Without its margin, a win by points is only a bound.
        int least = has_margins ? sign : sign * WIN;
        *range = (Range){min(least, sign * WIN), max(least, sign * WIN)};
        if (text_equal(outcome, outcome_of(sign)))
            return true;
    }
    return fail(error, "'%.60s' is not a result of this game", verdict);
}

ShortText range_text(Range range, bool has_margins) {
    if (!has_margins && range_is_exact(range))
        return short_text("%s", outcome_of(range.lower));
    if (!has_margins || (range.lower == -WIN && range.upper == WIN))
        return short_text("%s to %s", outcome_of(range.lower), outcome_of(range.upper));
    if (range_is_exact(range))
        return short_text("%s margin %d", outcome_of(range.lower), range.lower);
    if (range.upper == WIN)
        return short_text("margin at least %d", range.lower);
    if (range.lower == -WIN)
        return short_text("margin at most %d", range.upper);
    return short_text("margin %d to %d", range.lower, range.upper);
}
