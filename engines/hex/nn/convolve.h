// One layer of the net, which is where the time goes. Each kernel gives the same answer.
#pragma once

#include "nn/net.h"

// The instructions that multiply bytes take four inputs to each output at a time.
enum { QUAD = 4, QUADS = CHANNELS / QUAD };

typedef struct Layer Layer;
typedef void (*Convolve)(const Layer *layer, const Layout *layout, Features *in, Features *out);

struct Layer {
    _Alignas(64) int32_t biases[CHANNELS];
    int8_t quads[TAPS][QUADS][CHANNELS][QUAD];
    int16_t by_output[CHANNELS][TAPS * CHANNELS]; // the same, for the portable kernel
    int inputs;
    bool adds; // whether the output is added to what `out` holds
    Convolve kernel;
};

void layer_load(Layer *layer, const Parameters *parameters, int index);
void layer_run(const Layer *layer, const Layout *layout, Features *in, Features *out);

// Lists the kernels that this processor can run, fastest first, and returns how many.
enum { MOST_KERNELS = 3 };
int convolve_kernels(Convolve kernels[MOST_KERNELS]);
