#include "engines/core/resnet/convolve.h"

#include "engines/core/nn/vector.h"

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
    long inputs = layer->inputs, stride = layer->outputs * QUAD;
    UNROLLED
    for (int i = 0; i < TILE; i++)
        cells[i] = layer->in + layout->cells[first + i] * inputs;
    for (int tap = 0; tap < TAPS; tap++) {
        long start = tap_offset(layout, tap) * inputs;
        for (long quad = start; quad < start + inputs; quad += QUAD, weights += stride) {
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
    int parts = LANES == 16 ? parts_of(layer.outputs) : 2; // as many as the registers hold
    for (int output = 0; output < layer.outputs; output += parts * LANES)
        for (int first = 0; first < layout->area; first += TILE)
            WITH_PARTS(parts, convolve_tile, &layer, layout, first, output);
}
