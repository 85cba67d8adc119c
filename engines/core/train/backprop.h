// One layer of a hexagonal convolution, forwards and backwards, for the learner. PyTorch has only
// square filters, and spends as long on the steps between layers as on the layers themselves. With
// these kernels in their place it learns much faster on a CPU.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The top half of a float. It holds each of a net's quantised weights and activations exactly.
typedef uint16_t Bfloat;

// Tensors are indexed [board][row][column][channel]. There is an even number of boards, and both
// channel counts are multiples of 16.
typedef struct {
    int boards, size, inputs, outputs;
} LayerShape;

// Whether this processor has the instructions. If not, the others must not be called.
bool backprop_is_supported(void);

// out = clip(round(in * weights + biases + skip)). Weights are [tap][input / 2][output][2], biases
// are [board][output], and `skip` may be NULL.
void backprop_forward(const LayerShape *shape, const Bfloat *in, const Bfloat *weights,
                      const float *biases, const Bfloat *skip, Bfloat *out);

// The gradient before the clip, which is also that of `skip`, and its sum over each board.
void backprop_clip(const LayerShape *shape, const Bfloat *out, const Bfloat *out_gradient,
                   Bfloat *sum_gradient, float *bias_gradient);

// `reversed` has the taps in reverse order, and is [tap][output / 2][input][2].
void backprop_inputs(const LayerShape *shape, const Bfloat *sum_gradient, const Bfloat *reversed,
                     Bfloat *in_gradient);

// Adds to `weight_gradient`, which is [tap][input][output].
void backprop_weights(const LayerShape *shape, const Bfloat *in, const Bfloat *sum_gradient,
                      float *weight_gradient);
