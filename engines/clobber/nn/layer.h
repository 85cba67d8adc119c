// The arithmetic of one layer of the graph net. Sums have 16 bits, which hold -16 to 16.
#pragma once

#include "engines/core/nn/vector.h"
#include "nn/dimensions.h"

typedef struct {
    _Alignas(32) uint8_t bytes[WIDTH];
} State;

enum { INPUTS = SOURCES * WIDTH };

typedef struct {
    _Alignas(32) int8_t weights[INPUTS / QUAD][WIDTH][QUAD];
    int16_t biases[WIDTH];
} Layer;

// Four vectors of sums make one of bytes.
enum { PARTS = 4 };

KERNEL UnsignedShorts biased(const Sums sums[2], const int16_t *biases) {
    return (UnsignedShorts)wrapped_shorts(sums[0], sums[1]) + (UnsignedShorts)load_bytes(biases);
}

KERNEL void finish(const Sums sums[PARTS], const int16_t *biases, uint8_t *out) {
    Bytes bytes = clip((Shorts)biased(sums, biases) >> 6,
                       (Shorts)biased(sums + 2, biases + SHORT_LANES) >> 6);
    memcpy(out, &bytes, sizeof bytes);
}

// Two stones at a time, so that each load of weights serves both.
UNCHECKED static inline void apply_to_two(const Layer *layer, State inputs[2][SOURCES],
                                          State out[2]) {
    for (int output = 0; output < WIDTH; output += PARTS * LANES) {
        Sums sums[2][PARTS] = {0};
        PARTLY_UNROLLED
        for (int quad = 0; quad < INPUTS / QUAD; quad++) {
            UNROLLED
            for (int i = 0; i < 2 * PARTS; i++)
                sums[i % 2][i / 2] = add_quads(
                    sums[i % 2][i / 2], load_quad((const uint8_t *)inputs[i % 2] + QUAD * quad),
                    load_bytes(layer->weights[quad][output + i / 2 * LANES]));
        }
        finish(sums[0], layer->biases + output, out[0].bytes + output);
        finish(sums[1], layer->biases + output, out[1].bytes + output);
    }
}

_Static_assert(WIDTH == 32 && WEIGHT_UNIT == 1 << 6 && MOST_STATE == 127, "as the kernel assumes");
