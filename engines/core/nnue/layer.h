// The arithmetic of an NNUE's layers.
#pragma once

#include "engines/core/nn/vector.h"
#include "nn/features.h"

_Static_assert(NNUE_WIDTH % 32 == 0 && NNUE_HIDDEN % 4 == 0 && MOVE_FEATURES % 4 == 0 &&
                   SLOTS % 16 == 0 && SLOTS <= 64,
               "the layers fill whole vectors");

// The first layer's sums, which stay in registers.
enum { VECTORS = NNUE_WIDTH / SHORT_LANES };
typedef struct {
    Shorts vectors[VECTORS];
} RowSum;

KERNEL void add_row(RowSum *sum, const int8_t row[NNUE_WIDTH], int sign) {
    UNROLLED
    for (int i = 0; i < VECTORS; i++) {
        Shorts wide = load_shorts(row + i * SHORT_LANES);
        sum->vectors[i] = sign > 0 ? sum->vectors[i] + wide : sum->vectors[i] - wide;
    }
}

KERNEL void clipped_relu(const RowSum *sum, uint8_t activations[NNUE_WIDTH]) {
    UNROLLED
    for (int i = 0; i < VECTORS; i += 2) {
        Bytes bytes = clip(sum->vectors[i], sum->vectors[i + 1]);
        memcpy(activations + i * SHORT_LANES, &bytes, sizeof bytes);
    }
}

// A bit for each slot in which the two differ.
KERNEL uint64_t differing_slots(const uint16_t a[SLOTS], const uint16_t b[SLOTS]) {
    uint64_t equal = 0;
    UNROLLED
    for (int i = 0; i < SLOTS; i += SHORT_LANES)
        equal |= (uint64_t)lane_bits((Shorts)load_bytes(a + i) == (Shorts)load_bytes(b + i)) << i;
    return equal ^ UINT64_MAX >> (64 - SLOTS);
}

// gcc would make all the products before it adds any, and run out of registers.
#ifdef __clang__
#define IN_ORDER inline
#else
#define IN_ORDER __attribute__((optimize("no-tree-ter")))
#endif

// A matrix times a vector, four rows at a time.
UNCHECKED static IN_ORDER void multiply(int8_t rows[][NNUE_WIDTH], int count,
                                        const uint8_t inputs[restrict NNUE_WIDTH], int *outputs) {
    for (int first = 0; first < count; first += 4) {
        Ints sums[4] = {0};
        PARTLY_UNROLLED
        for (int i = 0; i < NNUE_WIDTH; i += VECTOR_BYTES) {
            UNROLLED
            for (int row = 0; row < 4; row++)
                sums[row] += dot_quads(load_bytes(inputs + i), load_bytes(rows[first + row] + i));
        }
        add_across(sums, outputs + first);
    }
}
