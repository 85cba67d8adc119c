// A residual convolutional net with a policy head and a value head, as in AlphaZero, for a board of
// hexagons of any size. Its file gives its width and depth.
//
// A stem turns the inputs into the trunk's channels. Each block then adds to the trunk, by way of
// two convolutions. Some blocks also see the whole board, by global pooling (Wu, "Accelerating
// self-play learning in Go", 2019). scripts/training/resnet.py is the same net in PyTorch.
#pragma once

#include "engines/core/nn/net_file.h"
#include "engines/core/resnet/convolve.h"

enum { RESNET_INPUTS = 16, MOST_BLOCKS = 64, CACHE_LINE = 64 };

// The integer that stands for 1 in every tensor but the filters.
enum { FINE_UNIT = UNIT * WEIGHT_UNIT };

// A fully connected layer, in floats. Each output is summed in one order, so the result is the same
// with any vector instructions.
typedef struct {
    int inputs, outputs;
    float *weights; // [input][output], and then the biases; NULL if there is no such layer
} Dense;

typedef struct {
    Convolution first, second;
    Dense pooling; // from the first one's pooled output to the biases of the second
} Block;

typedef struct {
    Kernel kernel;
    Convolution stem;
    Block blocks[MOST_BLOCKS];
    int channels, block_count;
    int16_t policy[MOST_CHANNELS];
    Dense hidden, value;
} Resnet;

// `inputs` holds RESNET_INPUTS activations for each cell, row by row. Writes each cell's policy
// logit, and returns the value as log-odds.
float resnet_run(const Resnet *net, int size, const uint8_t *inputs, float *logits);

// While a thread sets this, it answers in the net's place. Self-play reaches a GPU that way.
extern __thread float (*resnet_stand_in)(int size, const uint8_t *inputs, float *logits);

// resnet_file.c: takes the rest of the file, and keeps no pointer into it. Returns NULL on failure.
Resnet *resnet_load(NetFile *file, Error *error);
void resnet_free(Resnet *net);
