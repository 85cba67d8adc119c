// The option Weights: an evaluation that needs no compiler, such as `store=100 mobility=20`.
#include <string.h>

#include "engines/core/uci/options.h"
#include "protocol/base/text.h"

enum { MOST_WEIGHT = 100000 };

static bool parse_weight(char *pair, int weights[TERM_COUNT], bool seen[TERM_COUNT], Error *error) {
    char *equals = strchr(pair, '=');
    if (!equals)
        return fail(error, "Weights takes pairs like %s=100, not '%.60s'", TERM_NAMES[0], pair);
    *equals = '\0';
    int term = names_choose(NAMES(TERM_NAMES), pair, "term", error);
    int64_t weight;
    if (term < 0 || !parse_integer(equals + 1, pair, -MOST_WEIGHT, MOST_WEIGHT, &weight, error))
        return false;
    if (seen[term])
        return fail(error, "Weights names '%s' twice", TERM_NAMES[term]);
    seen[term] = true;
    weights[term] = (int)weight;
    return true;
}

bool weights_parse(const char *text, int weights[TERM_COUNT], Error *error) {
    bool ok = true, seen[TERM_COUNT] = {0};
    char *copy = text_copy(text ? text : ""), *rest = copy;
    for (char *pair; ok && (pair = strsep(&rest, " \t,"));)
        ok = !*pair || parse_weight(pair, weights, seen, error);
    free(copy);
    return ok;
}
