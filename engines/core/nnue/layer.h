// The arithmetic of an NNUE's layers.
#pragma once

#include "engines/core/nn/vector.h"
#include "engines/core/nnue/features.h"

_Static_assert(NNUE_WIDTH % 32 == 0 && NNUE_HIDDEN % 4 == 0,
               "NNUE_WIDTH is a multiple of 32, and NNUE_HIDDEN of 4");
_Static_assert(MOVE_FEATURES % 4 == 0 && SLOTS % 16 == 0, "the layers fill whole vectors");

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

// A bit for each slot.
enum { SLOT_WORDS = (SLOTS + 63) / 64 };
typedef struct {
    uint64_t words[SLOT_WORDS];
} SlotSet;

// Returns how many there are.
KERNEL int differing_slots(const uint16_t a[SLOTS], const uint16_t b[SLOTS], SlotSet *slots) {
    int count = 0;
    for (int word = 0; word < SLOT_WORDS; word++) {
        int size = min(SLOTS - 64 * word, 64);
        uint64_t equal = 0;
        UNROLLED
        for (int i = 0; i < size; i += SHORT_LANES)
            equal |= (uint64_t)lane_bits((Shorts)load_bytes(a + 64 * word + i) ==
                                         (Shorts)load_bytes(b + 64 * word + i))
                     << i;
        slots->words[word] = equal ^ UINT64_MAX >> (64 - size);
        count += count_bits(slots->words[word]);
    }
    return count;
}

// gcc would make all the products before it adds any, and run out of registers.
#ifdef __clang__
#define IN_ORDER inline
#else
#define IN_ORDER __attribute__((optimize("no-tree-ter")))
#endif

KERNEL void multiply_four(const int8_t *const rows[4], const uint8_t inputs[restrict NNUE_WIDTH],
                          int outputs[4]) {
    Ints sums[4] = {0};
    PARTLY_UNROLLED
    for (int i = 0; i < NNUE_WIDTH; i += VECTOR_BYTES) {
        UNROLLED
        for (int row = 0; row < 4; row++)
            sums[row] += dot_quads(load_bytes(inputs + i), load_bytes(rows[row] + i));
    }
    add_across(sums, outputs);
}

// A matrix times a vector, four rows at a time.
UNCHECKED static IN_ORDER void multiply(int8_t rows[][NNUE_WIDTH], int count,
                                        const uint8_t inputs[restrict NNUE_WIDTH], int *outputs) {
    for (int i = 0; i < count; i += 4)
        multiply_four((const int8_t *[]){rows[i], rows[i + 1], rows[i + 2], rows[i + 3]}, inputs,
                      outputs + i);
}

// The same for some chosen rows. It fills the outputs up to a multiple of four.
UNCHECKED static IN_ORDER void multiply_chosen(int8_t rows[][NNUE_WIDTH], const MoveFeature *chosen,
                                               int count, const uint8_t inputs[restrict NNUE_WIDTH],
                                               int *outputs) {
    for (int first = 0; first < count; first += 4) {
        const int8_t *four[4];
        for (int i = 0; i < 4; i++)
            four[i] = rows[chosen[min(first + i, count - 1)]];
        multiply_four(four, inputs, outputs + first);
    }
}
