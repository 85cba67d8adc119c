#include "adapters/commands/tune/parameters.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "protocol/base/text.h"
#include "protocol/base/words.h"

enum { STEPS_IN_RANGE = 10 };

static const double LARGEST = 1e15;
static const char WEIGHTS[] = "Weights", WEIGHT_PREFIX[] = "Weights.";

static bool parse_numbers(const char *text, Parameter *parameter, Error *error) {
    static const char *const NAMES[] = {"START", "MIN", "MAX", "STEP"};
    double *fields[] = {&parameter->value, &parameter->low, &parameter->high, &parameter->step};
    char *copy = text_copy(text), *rest = copy;
    size_t count = 0;
    bool ok = true;
    parameter->is_whole = true;
    for (; ok && rest && count < COUNT(fields); count++) {
        const char *number = text_trim(strsep(&rest, ","));
        ok = parse_real(number, NAMES[count], -LARGEST, LARGEST, fields[count], error);
        parameter->is_whole &= fields[count] == &parameter->step || !strpbrk(number, ".eE");
    }
    free(copy);
    if (ok && (rest || count < 3))
        return fail(error, "write NAME=START,MIN,MAX or NAME=START,MIN,MAX,STEP");
    if (count == 3)
        parameter->step = (parameter->high - parameter->low) / STEPS_IN_RANGE;
    return ok;
}

static bool check_range(const Parameter *parameter, Error *error) {
    if (parameter->low >= parameter->high)
        return fail(error, "MIN must be below MAX");
    if (parameter->value < parameter->low || parameter->value > parameter->high)
        return fail(error, "START must be from MIN to MAX");
    return parameter->step > 0 || fail(error, "STEP must be above 0");
}

bool parameters_flag(void *context, const char *word, const char *origin, Error *error) {
    (void)origin;
    Parameters *parameters = context;
    Parameter parameter = {0};
    const char *numbers;
    if (!word)
        return true;
    if (!pair_split(word, &parameter.name, &numbers, error))
        return false;
    if (!parse_numbers(numbers, &parameter, error) || !check_range(&parameter, error)) {
        free(parameter.name);
        return fail(error, "param '%.80s': %s", word, error->text);
    }
    if (parameter.is_whole) // or both trials would often round to the same number
        parameter.step = fmax(parameter.step, 0.5);
    int index = names_find(NAMES_OF(parameters->at, parameters->count), parameter.name);
    if (index < 0) {
        ARRAY_PUSH(parameters->at, parameters->count) = parameter;
    } else {
        free(parameters->at[index].name);
        parameters->at[index] = parameter;
    }
    return true;
}

void parameters_free(Parameters *parameters) {
    for (size_t i = 0; i < parameters->count; i++)
        free(parameters->at[i].name);
    free(parameters->at);
}

// Weights is a list such as "store=100 mobility=20". The other terms in it stay.
static void set_weight(Pairs *options, const char *term, const char *value) {
    const char *before = pairs_get(options, WEIGHTS);
    char *copy = text_copy(before ? before : ""), *setting = text_format("%s=%s", term, value);
    Words weights = {0};
    for (char *rest = copy, *weight; (weight = strsep(&rest, " ,"));)
        if (*weight && strncasecmp(weight, setting, strlen(term) + 1) != 0)
            words_append(&weights, weight);
    words_adopt(&weights, setting);
    char *after = words_join(weights);
    pairs_set(options, WEIGHTS, after, "");
    words_clear(&weights);
    free(after);
    free(copy);
}

void parameter_apply(const Parameter *parameter, double value, Pairs *options) {
    value = fmin(fmax(value, parameter->low), parameter->high);
    char *text =
        parameter->is_whole ? text_format("%lld", llround(value)) : text_format("%.6g", value);
    if (strncasecmp(parameter->name, WEIGHT_PREFIX, strlen(WEIGHT_PREFIX)) == 0)
        set_weight(options, parameter->name + strlen(WEIGHT_PREFIX), text);
    else
        pairs_set(options, parameter->name, text, "");
    free(text);
}
