// An efficiently updatable neural network (NNUE), which gives alpha-beta a value and a policy.
//
//     features -> accumulator -> hidden layer -> value, spread
//                             -> a logit for each feature of a move
//
// scripts/training/nnue.py is the same net in PyTorch.
#pragma once

#include "engines/core/nn/eval_file.h"
#include "engines/core/nnue/features.h"

// The net's outputs are in these parts of 1.
enum { NNUE_UNIT = 8192 };

typedef struct {
    int value;  // the log-odds of a win; in a game of points, those still to be gained
    int spread; // in a game of points, the logarithm of the error to expect in the value
} NnueValue;

// NetKind's `use`.
bool nnue_use(NetFile *file, Error *error);

NnueValue nnue_value(const Position *position);

// Rates each move by its logit: the logarithm of the chance that it is best, plus a constant.
void nnue_rate_moves(const Position *position, RatedMove *moves, int count);
