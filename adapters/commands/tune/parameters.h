// The numbers that are being tuned, and the engine options that they become.
#pragma once

#include "protocol/base/pairs.h"

typedef struct {
    char *name; // of an option; or Weights.TERM, for one term of the option Weights
    double value, low, high;
    double step;   // how far it is moved each way for a trial, by the end of the run
    bool is_whole; // it was written without a decimal point
} Parameter;

// Start from {0}.
typedef struct {
    Parameter *at;
    size_t count;
} Parameters;

// For GROUP_FLAG: adds NAME=START,MIN,MAX[,STEP], or replaces the parameter of that name.
bool parameters_flag(void *parameters, const char *word, const char *origin, Error *error);
void parameters_free(Parameters *parameters);

// Sets the parameter among the options, with the nearest value that it can take.
void parameter_apply(const Parameter *parameter, double value, Pairs *options);
