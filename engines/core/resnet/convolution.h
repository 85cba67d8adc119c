// One layer of a quantised convolutional net on a board of hexagons, which is where a net's time
// goes. Weights and activations are bytes, so every kernel gives exactly the same answer.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "engines/core/nn/kernel.h"

// The integers that stand for 1, and the largest activation.
enum { UNIT = 32, WEIGHT_BITS = 7, WEIGHT_UNIT = 1 << WEIGHT_BITS, CEILING = 127 };

// A filter has seven taps: a cell and its six neighbours.
enum { TAPS = 7, MOST_CHANNELS = 128, CHANNEL_STEP = 16, LARGEST_BOARD = 19 };

// A plane holds each cell's channels, row after row, with zeros all round the board. The kernels
// work on TILE cells at a time.
enum { TILE = HAS_FEW_REGISTERS ? 4 : 6 };
enum { PLANE_CELLS = (LARGEST_BOARD + 2) * (LARGEST_BOARD + 1) + 1 };

typedef struct {
    int size, area;
    int extent;                                          // the cells of the plane, zeros included
    int16_t cells[LARGEST_BOARD * LARGEST_BOARD + TILE]; // where each lies; the last is repeated
} Layout;

static inline Layout layout_of(int size) {
    Layout layout = {size, size * size, (size + 2) * (size + 1) + 1};
    int16_t *cell = layout.cells;
    for (int row = 1; row <= size; row++)
        for (int col = 1; col <= size; col++)
            *cell++ = (int16_t)(row * (size + 1) + col);
    for (int i = 0; i < TILE; i++)
        cell[i] = cell[-1];
    return layout;
}

// From a cell to the one under a tap.
static inline int tap_offset(const Layout *layout, int tap) {
    static const int8_t ROW[] = {-1, -1, 0, 0, 0, 1, 1}, COLUMN[] = {0, 1, -1, 0, 1, -1, 0};
    return ROW[tap] * (layout->size + 1) + COLUMN[tap];
}

// out = clip((wrap(in * weights) + biases) / WEIGHT_UNIT + skip), where `wrap` keeps 16 bits. Sums
// that narrow let AVX2 and NEON do twice the work at a time. They hold -8 to 8, which a trained net
// hardly ever leaves.
typedef struct {
    int inputs, outputs;
    const int8_t *weights; // [tap][input / QUAD][output][QUAD]
    const int32_t *biases; // in units of UNIT * WEIGHT_UNIT
    const int16_t *sparse; // from sparse_weights(), if most inputs are zero; or NULL
    const uint8_t *in;
    uint8_t *out;
    bool skips; // whether what `out` holds is added: a skip connection
} Convolution;

// The layer's weights as [output / SLICE][input][tap][SLICE], for aligned_free; or NULL if
// its outputs do not divide into slices. A slice's weights fit the processor's first cache.
enum { SLICE = 32 };
int16_t *sparse_weights(const Convolution *layer);
