// Fits the move ordering to trials.
#pragma once

#include "engines/core/train/ordering/trial.h"

// Sets ordering_weights to nothing.
void fit_start(Random *random);

// Goes on from the last fit, and sets ordering_weights.
void fit(const Trials *trials);
