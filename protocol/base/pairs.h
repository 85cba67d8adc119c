// An ordered list of NAME=VALUE settings, each remembering where it was written.
#pragma once

#include "protocol/base/base.h"

typedef struct {
    char *name, *value;
    char *origin; // "file:line: ", or "" for the command line
} Pair;

typedef struct {
    Pair *at;
    size_t count;
} Pairs;

void pairs_add(Pairs *pairs, const char *name, const char *value, const char *origin);

// Replaces the value of that name, in any letter case, or adds it.
void pairs_set(Pairs *pairs, const char *name, const char *value, const char *origin);
void pairs_set_number(Pairs *pairs, const char *name, int64_t number);
void pairs_set_all(Pairs *pairs, const Pairs *more);
void pairs_replace(Pairs *pairs, const Pairs *others);

// The last value of that name, or NULL.
const char *pairs_get(const Pairs *pairs, const char *name);

// Splits NAME=VALUE. The caller frees `*name`; `*value` points into the text.
bool pair_split(const char *text, char **name, const char **value, Error *error);

void pairs_clear(Pairs *pairs);
