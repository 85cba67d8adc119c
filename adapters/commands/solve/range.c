#include "adapters/commands/solve/range.h"

#include <stdio.h>
#include <stdlib.h>

#include "protocol/base/text.h"

static const char *outcome_of(int value) {
    return value > 0 ? "win" : value < 0 ? "loss" : "draw";
}

static bool read_margin(const char *verdict, int sign, Range *range) {
    char *prefix = text_format("%s margin ", outcome_of(sign));
    const char *number = text_after(verdict, prefix);
    free(prefix);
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

RangeText range_text(Range range, bool has_margins) {
    RangeText result;
    char *text = result.text;
    size_t size = sizeof result.text;
    if (!has_margins && range_is_exact(range))
        snprintf(text, size, "%s", outcome_of(range.lower));
    else if (!has_margins || (range.lower == -WIN && range.upper == WIN))
        snprintf(text, size, "%s to %s", outcome_of(range.lower), outcome_of(range.upper));
    else if (range_is_exact(range))
        snprintf(text, size, "%s margin %d", outcome_of(range.lower), range.lower);
    else if (range.upper == WIN)
        snprintf(text, size, "margin at least %d", range.lower);
    else if (range.lower == -WIN)
        snprintf(text, size, "margin at most %d", range.upper);
    else
        snprintf(text, size, "margin %d to %d", range.lower, range.upper);
    return result;
}
