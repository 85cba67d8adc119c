#pragma once

#include "engines/core/train/selfplay.h"
#include "nn/graph_net.h"

// Adds up the samples' losses, the policy's and then the value's, and the gradient of their
// weighted sum. Returns false if a fen is bad.
bool trainer_add_gradient(const Sample *samples, int count, const Weights *weights,
                          float policy_weight, Weights *gradient, float losses[2]);
