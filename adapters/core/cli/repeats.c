#include "adapters/core/cli/repeats.h"

#include <stdlib.h>

#include "adapters/core/io/text/print.h"

// The earlier value, if this one differs from it; else NULL.
static const char *overridden(const Pairs *given, const char *name, const char *value) {
    const char *before = pairs_get(given, name);
    return before && !text_equal(before, value) ? before : NULL;
}

void warn_if_repeated(Pairs *given, const char *name, const char *value, const char *origin) {
    const char *lost = overridden(given, name, value);
    if (lost)
        print_warning("%s%s is given twice: %s counts, not %s", origin, name, value, lost);
    pairs_set(given, name, value, origin);
}

void warn_if_key_repeated(Pairs *given, const char *group, const char *key, const char *value,
                          const char *origin) {
    static const char *const ADDING[] = {"arg", "args", "init", "initstr"};
    char *name = text_format("%s %s", group, key);
    if (names_find(NAMES(ADDING), key) < 0 && !text_equal(name, "quick cmd"))
        warn_if_repeated(given, name, value, origin);
    free(name);
}

bool refuse_if_repeated(Pairs *given, const char *name, const char *value, Error *error) {
    const char *lost = overridden(given, name, value);
    if (lost)
        return fail(error, "%s is given twice, as '%.200s' and '%.200s'; it takes one", name, lost,
                    value);
    pairs_set(given, name, value, "");
    return true;
}
