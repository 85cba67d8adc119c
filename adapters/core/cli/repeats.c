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
    static const char *const SYNONYMS[][2] = {{"st", "movetime"}, {"plies", "depth"}};
    int synonym = names_find(NAMES(SYNONYMS), key);
    char *name = text_format("%s %s", group, synonym < 0 ? key : SYNONYMS[synonym][1]);
    char *shown = synonym < 0 ? text_copy(value) : text_format("%s=%s", key, value);
    if (names_find(NAMES(ADDING), key) < 0 && !text_equal(name, "quick cmd"))
        warn_if_repeated(given, name, shown, origin);
    free(shown);
    free(name);
}

void set_level_option(Pairs *options, int64_t level, const Pairs *given) {
    int option = names_find(NAMES_OF(options->at, options->count), "Level");
    bool option_is_typed = option >= 0 && !*options->at[option].origin;
    bool flag_is_typed = pairs_get(given, "level") != NULL;
    char *text = text_format("%lld", (long long)level);
    if (flag_is_typed == option_is_typed)
        warn_if_repeated(options, "Level", text, "");
    else if (flag_is_typed)
        pairs_set(options, "Level", text, "");
    free(text);
}

bool refuse_if_repeated(Pairs *given, const char *name, const char *value, Error *error) {
    const char *lost = overridden(given, name, value);
    if (lost)
        return fail(error, "%s is given twice, as '%.200s' and '%.200s'; it takes one", name, lost,
                    value);
    pairs_set(given, name, value, "");
    return true;
}
