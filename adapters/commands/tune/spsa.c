#include "adapters/commands/tune/spsa.h"

#include <math.h>

#include "adapters/core/io/keymap.h"

// Spall's schedule: both the steps and the gain shrink, so that the values settle.
static const double STEP_DECAY = 0.101, GAIN_DECAY = 0.602, STABILITY = 0.1;

// The step as a multiple of the last iteration's.
static double step_factor(const Spsa *spsa) {
    return pow((double)spsa->iterations / (double)(spsa->iteration + 1), STEP_DECAY);
}

static double gain_factor(const Spsa *spsa) {
    double last = (double)spsa->iterations, offset = STABILITY * last;
    return pow((offset + last) / (offset + (double)spsa->iteration + 1), GAIN_DECAY);
}

// Random bits that depend only on the seed, the iteration and the parameter, so a run can resume.
static uint64_t random_bits(const Spsa *spsa, size_t index) {
    return hash_number(hash_number((uint64_t)spsa->seed, (uint64_t)spsa->iteration), index);
}

static double direction(const Spsa *spsa, size_t index) {
    return random_bits(spsa, index) >> 63 ? 1 : -1;
}

// Whole numbers are rounded up or down at random, which keeps their average at the true value.
void spsa_perturb(const Spsa *spsa, int sign, Pairs *options) {
    for (size_t i = 0; i < spsa->parameters.count; i++) {
        const Parameter *parameter = &spsa->parameters.at[i];
        double value =
            parameter->value + sign * direction(spsa, i) * parameter->step * step_factor(spsa);
        double fraction = (double)(random_bits(spsa, i) % 1024) / 1024;
        parameter_apply(parameter, parameter->is_whole ? floor(value + fraction) : value, options);
    }
}

void spsa_update(Spsa *spsa, int64_t lead) {
    double steps = spsa->rate * gain_factor(spsa) / step_factor(spsa) * (double)lead;
    for (size_t i = 0; i < spsa->parameters.count; i++) {
        Parameter *parameter = &spsa->parameters.at[i];
        double value = parameter->value + steps * direction(spsa, i) * parameter->step;
        parameter->value = fmin(fmax(value, parameter->low), parameter->high);
    }
    spsa->iteration++;
}
