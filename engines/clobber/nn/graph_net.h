// A graph neural network. Each stone has a state, which starts as the sum of its patterns' rows of
// weights. In each layer it takes in the states of its friends and its enemies (message passing).
//
//     states -> their sums for each side, and the summary -> hidden layer -> value
//     the states at the two ends of a move -> its logit
//
// A stone's state does not depend on its colour or on how the board is turned.
#pragma once

#include "engines/core/nn/net_file.h"
#include "nn/dimensions.h"

// The sides' difference and their total, the summary, and a constant 1.
enum { VALUE_INPUTS = 2 * WIDTH + SUMMARY + 1 };

// How each tensor is stored. scripts/training/clobber_learner.py reads this table.
typedef struct {
    const char *name;
    int width, shape[3], unit, most; // `unit` stands for 1, and no number is larger than `most`
} TensorFormat;

enum { TENSORS = 7 };
extern const TensorFormat TENSOR_FORMATS[TENSORS];

// NetKind's `use`.
bool graph_net_use(NetFile *file, Error *error);

// Returns the mover's log-odds, and sets each arc's logit.
float graph_net_run(const Graph *graph, float *logits);
