// Any other processor: the compiler maps C's vector types to whatever instructions it has.
#pragma once

#include <string.h>

#define VECTOR_BYTES 16
#include "engines/core/nn/vector/types.h"

typedef UnsignedShorts Sums;
typedef int8_t HalfBytes __attribute__((vector_size(VECTOR_BYTES / 2)));

KERNEL Ints dot_quads(Bytes in, Bytes weights) {
    Ints pairs = (Ints)dot_pairs_by_shifts(in, weights);
    return low_halves(pairs) + (pairs >> 16);
}

KERNEL Sums add_quads(Sums sums, Bytes in, Bytes weights) {
    return sums + (Sums)dot_pairs_by_shifts(in, weights);
}

KERNEL Ints wrapped(Sums sums) {
    return wrapped_pairs(sums);
}

KERNEL Shorts wrapped_shorts(Sums first, Sums second) {
    Ints a = wrapped(first), b = wrapped(second);
    return (Shorts){a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3]};
}

KERNEL Shorts load_shorts(const int8_t *bytes) {
    HalfBytes half;
    memcpy(&half, bytes, sizeof half);
    return __builtin_convertvector(half, Shorts);
}

KERNEL Ints load_ints(const uint8_t *bytes) {
    return (Ints){bytes[0], bytes[1], bytes[2], bytes[3]};
}

// A comparison gives a mask of ones in each lane where it holds.
#define CLAMPED(vector, low, high)                                                                 \
    ((((vector) < (low)) & (low)) | (((vector) > (high)) & (high)) |                               \
     (((vector) >= (low)) & ((vector) <= (high)) & (vector)))

KERNEL Bytes clip(Shorts a, Shorts b) {
    HalfBytes halves[2] = {__builtin_convertvector(CLAMPED(a, 0, INT8_MAX), HalfBytes),
                           __builtin_convertvector(CLAMPED(b, 0, INT8_MAX), HalfBytes)};
    Bytes bytes;
    memcpy(&bytes, halves, sizeof bytes);
    return bytes;
}

KERNEL void store_clipped(Ints ints, uint8_t *out) {
    ints = CLAMPED(ints, 0, INT8_MAX);
    UNROLLED
    for (int i = 0; i < LANES; i++)
        out[i] = (uint8_t)ints[i];
}

KERNEL void add_across(const Ints ints[4], int out[4]) {
    UNROLLED
    for (int i = 0; i < 4; i++)
        out[i] = ints[i][0] + ints[i][1] + ints[i][2] + ints[i][3];
}

KERNEL unsigned lane_bits(Shorts mask) {
    Ints bits = (Ints)(mask & (Shorts){1, 2, 4, 8, 16, 32, 64, 128});
    unsigned pairs = (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
    return (pairs | pairs >> 16) & 0xFF;
}
