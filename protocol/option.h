// An engine option: how it is advertised, and which values it takes.
#pragma once

#include <stdio.h>

#include "protocol/base/words.h"

typedef enum { OPTION_CHECK, OPTION_SPIN, OPTION_COMBO, OPTION_TEXT, OPTION_BUTTON } OptionType;

typedef struct {
    const char *name;
    OptionType type;
    int *value; // 0 or 1, a number, or an index into the choices
    int64_t low, high;
    Words choices;
    char **text;                 // in place of `value`, for OPTION_TEXT; NULL counts as empty
    bool (*apply)(Error *error); // optional: acts on a new value, or refuses it
    bool is_rule;                // it defines the game, so both players must have the same value
} Option;

#define CHECK_OPTION(label, variable) .name = (label), .type = OPTION_CHECK, .value = &(variable)
#define SPIN_OPTION(label, variable, least, most)                                                  \
    .name = (label), .type = OPTION_SPIN, .value = &(variable), .low = (least), .high = (most)
#define COMBO_OPTION(label, variable, names)                                                       \
    .name = (label), .type = OPTION_COMBO, .value = &(variable), .choices = {names, COUNT(names)}

#define TEXT_OPTION(label, variable) .name = (label), .type = OPTION_TEXT, .text = &(variable)

bool option_parse_value(const Option *option, const char *text, int64_t *value, Error *error);

// Whether two texts mean the same value, as `True` and `1` do.
bool option_same_value(const char *a, const char *b);

// Parses and applies a value. A refused one leaves the option as it was.
bool option_set(const Option *option, const char *text, Error *error);

// Writes the `option` line, with the present value as the default.
void option_write(FILE *out, const Option *option);

// Reads the words after `option`. The result has no value, and needs option_free.
bool option_parse(Words words, Option *option);
void option_free(Option *option);
