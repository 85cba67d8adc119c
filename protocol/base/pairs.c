#include "protocol/base/pairs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/base/text.h"

static void pair_free(Pair *pair) {
    free(pair->name);
    free(pair->value);
    free(pair->origin);
}

void pairs_add(Pairs *pairs, const char *name, const char *value, const char *origin) {
    ARRAY_PUSH(pairs->at, pairs->count) =
        (Pair){text_copy(name), text_copy(value), text_copy(origin)};
}

// The new value goes last, since a later option may depend on coming after an earlier one.
void pairs_set(Pairs *pairs, const char *name, const char *value, const char *origin) {
    int index = names_find(NAMES_OF(pairs->at, pairs->count), name);
    pairs_add(pairs, name, value, origin);
    if (index < 0)
        return;
    Pair *old = &pairs->at[index];
    pair_free(old);
    memmove(old, old + 1, (--pairs->count - (size_t)index) * sizeof *old);
}

void pairs_set_number(Pairs *pairs, const char *name, int64_t number) {
    char text[24];
    snprintf(text, sizeof text, "%lld", (long long)number);
    pairs_set(pairs, name, text, "");
}

void pairs_set_all(Pairs *pairs, const Pairs *more) {
    for (size_t i = 0; i < more->count; i++)
        pairs_set(pairs, more->at[i].name, more->at[i].value, more->at[i].origin);
}

void pairs_replace(Pairs *pairs, const Pairs *others) {
    pairs_clear(pairs);
    pairs_set_all(pairs, others);
}

const char *pairs_get(const Pairs *pairs, const char *name) {
    for (size_t i = pairs->count; i-- > 0;)
        if (text_same_name(pairs->at[i].name, name))
            return pairs->at[i].value;
    return NULL;
}

bool pair_split(const char *text, char **name, const char **value, Error *error) {
    const char *equals = strchr(text, '=');
    if (!equals || equals == text)
        return fail(error, "expected NAME=VALUE, not '%.60s'", text);
    *name = must_exist(strndup(text, (size_t)(equals - text)));
    *value = equals + 1;
    return true;
}

void pairs_clear(Pairs *pairs) {
    for (size_t i = 0; i < pairs->count; i++)
        pair_free(&pairs->at[i]);
    free(pairs->at);
    *pairs = (Pairs){0};
}
