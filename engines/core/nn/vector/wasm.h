// WebAssembly's SIMD. Its relaxed dot product is exact for inputs below 128, and twice as fast, but
// not every browser has it.
#pragma once

#include <wasm_simd128.h>

#define VECTOR_BYTES 16
#include "engines/core/nn/vector/types.h"

typedef UnsignedShorts Sums;

KERNEL Shorts dot_pairs(Bytes in, Bytes weights) {
#ifdef __wasm_relaxed_simd__
    return (Shorts)wasm_i16x8_relaxed_dot_i8x16_i7x16((v128_t)weights, (v128_t)in);
#else
    return dot_pairs_by_shifts(in, weights);
#endif
}

KERNEL Ints dot_quads(Bytes in, Bytes weights) {
    return (Ints)wasm_i32x4_extadd_pairwise_i16x8((v128_t)dot_pairs(in, weights));
}

KERNEL Sums add_quads(Sums sums, Bytes in, Bytes weights) {
    return sums + (Sums)dot_pairs(in, weights);
}

KERNEL Ints wrapped(Sums sums) {
    return wrapped_pairs(sums);
}

KERNEL Shorts load_shorts(const int8_t *bytes) {
    return (Shorts)wasm_i16x8_load8x8(bytes);
}

KERNEL Ints load_ints(const uint8_t *bytes) {
    return (Ints)wasm_u32x4_extend_low_u16x8(
        wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(bytes)));
}

KERNEL Shorts narrow(Ints a, Ints b) {
    return (Shorts)wasm_i16x8_narrow_i32x4((v128_t)a, (v128_t)b);
}

KERNEL Shorts wrapped_shorts(Sums a, Sums b) {
    return narrow(wrapped(a), wrapped(b));
}

KERNEL Bytes clip(Shorts a, Shorts b) {
    return (Bytes)wasm_i8x16_max(wasm_i8x16_narrow_i16x8((v128_t)a, (v128_t)b),
                                 wasm_i8x16_splat(0));
}

KERNEL void store_clipped(Ints ints, uint8_t *out) {
    Shorts shorts = narrow(ints, ints);
    wasm_v128_store32_lane(out, (v128_t)clip(shorts, shorts), 0);
}

KERNEL Ints add_neighbours(Ints a, Ints b) {
    return __builtin_shufflevector(a, b, 0, 2, 4, 6) + __builtin_shufflevector(a, b, 1, 3, 5, 7);
}

KERNEL void add_across(const Ints ints[4], int out[4]) {
    wasm_v128_store(out, (v128_t)add_neighbours(add_neighbours(ints[0], ints[1]),
                                                add_neighbours(ints[2], ints[3])));
}

KERNEL unsigned lane_bits(Shorts mask) {
    return wasm_i16x8_bitmask((v128_t)mask);
}
