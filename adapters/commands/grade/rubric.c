#include "adapters/commands/grade/rubric.h"

#include <stdlib.h>

#include "adapters/core/cli/flags.h"
#include "adapters/core/cli/repeats.h"

// The keys of each kind, besides those of all.
static const struct {
    const char *needed, *optional;
} KEYS[TEST_KIND_COUNT] = {
    [TEST_PLAYS] = {"", "file rules movetime games plies opponent"},
    [TEST_TIME] = {"", "file rules games plies"},
    [TEST_SEARCH] = {"depth", "file rules movetime positions"},
    [TEST_BEATS] = {"score opponent", "file rules movetime games plies"},
    [TEST_OPTIMAL] = {"", "file rules movetime positions"},
    [TEST_MANUAL] = {"", "about"},
};

static bool add_file_word(void *files, const char *word, const char *origin, Error *error) {
    return !word || add_word(files, word, origin, error);
}

static bool set_key(Rubric *rubric, const ConfigEntry *entry, Error *error) {
    RubricTest *test = &rubric->tests[rubric->count - 1];
    const Flag keys[] = {
        {"kind", CHOICE_FLAG(&test->kind, TEST_KIND_NAMES)},
        {"points", REAL_FLAG(&test->points, 0, 1e6)},
        {"about", TEXT_FLAG(&test->about)},
        {"file", GROUP_FLAG(&test->files, add_file_word)},
        {"rules", GROUP_FLAG(&test->rules, add_pair)},
        {"movetime", INTEGER_FLAG(&test->movetime, 1, 1e9)},
        {"games", INTEGER_FLAG(&test->games, 2, 1000)},
        {"plies", INTEGER_FLAG(&test->plies, 2, 100000)},
        {"depth", INTEGER_FLAG(&test->depth, 1, 12)},
        {"positions", INTEGER_FLAG(&test->positions, 1, 2000)},
        {"opponent", TEXT_FLAG(&test->opponent)},
        {"score", REAL_FLAG(&test->score, 0, 1)},
    };
    warn_if_repeated(&test->given, entry->key, entry->value, entry->origin);
    return flag_set(keys, COUNT(keys), entry->key, entry->value, entry->origin, &rubric->texts,
                    error);
}

bool rubric_entry(Rubric *rubric, const ConfigEntry *entry, Error *error) {
    if (!text_same_name(entry->section, "test"))
        return true;
    if (entry->key)
        return set_key(rubric, entry, error);
    if (!*entry->value)
        return fail(error, "a test needs a name, as in [test alpha-beta]");
    if (names_find(NAMES_OF(rubric->tests, rubric->count), entry->value) >= 0)
        return fail(error, "two tests are named '%s'", entry->value);
    ARRAY_PUSH(rubric->tests, rubric->count) = (RubricTest){
        words_append(&rubric->texts, entry->value), words_append(&rubric->texts, entry->origin)};
    return true;
}

static bool check_keys(const RubricTest *test, Words *texts, Error *error) {
    const char *needed = words_adopt(texts, text_format("kind points %s", KEYS[test->kind].needed));
    const char *all = words_adopt(texts, text_format("%s %s", needed, KEYS[test->kind].optional));
    Words keys = words_split(needed);
    bool ok = true;
    for (size_t i = 0; ok && i < keys.count; i++)
        ok = pairs_get(&test->given, keys.at[i]) ||
             fail(error, "%s[test %s] needs '%s'", test->origin, test->name, keys.at[i]);
    free(keys.at);
    keys = words_split(all);
    for (const Pair *key = test->given.at; ok && key < test->given.at + test->given.count; key++)
        ok = names_find(NAMES_OF(keys.at, keys.count), key->name) >= 0 ||
             fail(error, "%sa test of kind '%s' has no use for '%s'", key->origin,
                  TEST_KIND_NAMES[test->kind], key->name);
    free(keys.at);
    return ok;
}

bool rubric_check(const Rubric *rubric, Error *error) {
    Words texts = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < rubric->count; i++)
        ok = check_keys(&rubric->tests[i], &texts, error);
    words_clear(&texts);
    return ok;
}

void rubric_free(Rubric *rubric) {
    for (RubricTest *test = rubric->tests; test < rubric->tests + rubric->count; test++) {
        words_clear(&test->files);
        pairs_clear(&test->rules);
        pairs_clear(&test->given);
    }
    free(rubric->tests);
    words_clear(&rubric->texts);
}
