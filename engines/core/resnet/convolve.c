#include "engines/core/resnet/convolve.h"

#include "engines/core/nn/vector.h"
#ifndef __AVX512VNNI__
#include "engines/core/resnet/sparse.h"
#endif

// gcc would give each cell of a tile a loop counter of its own, and run out of registers.
#ifdef __clang__
#define FEW_COUNTERS
#else
#define FEW_COUNTERS __attribute__((optimize("no-ivopts")))
#endif

// How many vectors of outputs the registers hold for each cell of a tile.
enum { MOST_PARTS = 3 };
static inline int parts_of(int outputs) {
    return LANES < 16 ? 2 : outputs % 48 == 0 ? 3 : outputs % 32 == 0 ? 2 : 1;
}

KERNEL void finish(Sums sums, const int32_t *biases, bool skips, uint8_t *out) {
    Ints sum = (wrapped(sums) + (Ints)load_bytes(biases)) >> WEIGHT_BITS;
    if (skips)
        sum += load_ints(out);
    store_clipped(sum, out);
}

// Register blocking: the sums of TILE cells and `parts` vectors of outputs stay in registers, so
// each weight and each input that is loaded serves several of them.
KERNEL void convolve_tile(const Convolution *layer, const Layout *layout, int first, int output,
                          int parts) {
    Sums sums[TILE * MOST_PARTS] = {0};
    const int8_t *weights = layer->weights + output * QUAD;
    const uint8_t *cells[TILE];
    int64_t inputs = layer->inputs, stride = layer->outputs * QUAD;
    UNROLLED
    for (int i = 0; i < TILE; i++)
        cells[i] = layer->in + layout->cells[first + i] * inputs;
    for (int tap = 0; tap < TAPS; tap++) {
        int64_t start = tap_offset(layout, tap) * inputs;
        for (int64_t quad = start; quad < start + inputs; quad += QUAD, weights += stride) {
            UNROLLED
            for (int i = 0; i < TILE * parts; i++)
                sums[i] = add_quads(sums[i], load_quad(cells[i / parts] + quad),
                                    load_bytes(weights + i % parts * VECTOR_BYTES));
        }
    }
    UNROLLED
    for (int i = 0; i < TILE * parts; i++) {
        int channel = output + i % parts * LANES;
        if (first + i / parts < layout->area)
            finish(sums[i], layer->biases + channel, layer->skips,
                   layer->out + layout->cells[first + i / parts] * layer->outputs + channel);
    }
}

UNCHECKED FEW_COUNTERS void convolve(const Convolution *shared, const Layout *layout) {
    const Convolution layer = *shared; // a copy, which the stores of bytes cannot alias
#ifndef __AVX512VNNI__                 // which multiplies the zeros faster than it could skip them
    if (layer.sparse) {
        convolve_sparse(&layer, layout);
        return;
    }
#endif
    int parts = parts_of(layer.outputs);
    for (int output = 0; output < layer.outputs; output += parts * LANES)
        for (int first = 0; first < layout->area; first += TILE)
            if (parts == 3) // each call has a constant, so that its loops unroll
                convolve_tile(&layer, layout, first, output, 3);
            else if (parts == 2)
                convolve_tile(&layer, layout, first, output, 2);
            else
                convolve_tile(&layer, layout, first, output, 1);
}
