// A residual convolutional net with a policy head and a value head, as in AlphaZero, for a board of
// hexagons of any size. Its file gives its width and depth.
//
// A stem turns the inputs into the trunk's channels. Each block then adds to the trunk, by way of
// two convolutions. Some blocks also see the whole board, by global pooling (Wu, "Accelerating
// self-play learning in Go", 2019). scripts/training/resnet.py is the same net in PyTorch.
#pragma once

#include "engines/core/nn/convolve.h"
#include "engines/core/nn/net_file.h"

enum { RESNET_INPUTS = 16 };

typedef struct Resnet Resnet;

// Takes the rest of the file, and keeps no pointer into it. Returns NULL on failure.
Resnet *resnet_load(NetFile *file, Error *error);
void resnet_free(Resnet *net);

// `inputs` holds RESNET_INPUTS activations for each cell, row by row. Writes each cell's policy
// logit, and returns the value as log-odds.
float resnet_run(const Resnet *net, int size, const uint8_t *inputs, float *logits);
