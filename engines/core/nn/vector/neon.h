// ARM's NEON. Apple's processors, and most since 2018, have an instruction for dot products.
#pragma once

#include <arm_neon.h>
#include <string.h>

#define VECTOR_BYTES 16
#include "engines/core/nn/vector/types.h"

#ifdef __ARM_FEATURE_DOTPROD
typedef Ints Sums;

KERNEL Sums add_quads(Sums sums, Bytes in, Bytes weights) {
    return (Sums)vdotq_s32((int32x4_t)sums, (int8x16_t)in, (int8x16_t)weights);
}

KERNEL Ints dot_quads(Bytes in, Bytes weights) {
    return add_quads((Sums){0}, in, weights);
}

KERNEL Ints wrapped(Sums sums) {
    return low_halves(sums);
}
#else
typedef int16x8x2_t Sums; // a 16-bit sum for each of the 16 bytes

KERNEL Sums add_quads(Sums sums, Bytes in, Bytes weights) {
    int8x16_t a = (int8x16_t)in, b = (int8x16_t)weights;
    return (Sums){
        {vmlal_s8(sums.val[0], vget_low_s8(a), vget_low_s8(b)), vmlal_high_s8(sums.val[1], a, b)}};
}

KERNEL Ints dot_quads(Bytes in, Bytes weights) {
    int8x16_t a = (int8x16_t)in, b = (int8x16_t)weights;
    return (Ints)vpaddlq_s16(vmlal_high_s8(vmull_s8(vget_low_s8(a), vget_low_s8(b)), a, b));
}

KERNEL Ints wrapped(Sums sums) {
    return wrapped_pairs((UnsignedShorts)vpaddq_s16(sums.val[0], sums.val[1]));
}
#endif

KERNEL Shorts load_shorts(const int8_t *bytes) {
    return (Shorts)vmovl_s8(vld1_s8(bytes));
}

KERNEL Ints load_ints(const uint8_t *bytes) {
    uint32_t quad;
    memcpy(&quad, bytes, sizeof quad);
    return (Ints)vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(quad))));
}

KERNEL Shorts narrow(Ints a, Ints b) {
    return (Shorts)vqmovn_high_s32(vqmovn_s32((int32x4_t)a), (int32x4_t)b);
}

KERNEL Shorts wrapped_shorts(Sums a, Sums b) {
    return narrow(wrapped(a), wrapped(b));
}

KERNEL Bytes clip(Shorts a, Shorts b) {
    return (Bytes)vmaxq_s8(vqmovn_high_s16(vqmovn_s16((int16x8_t)a), (int16x8_t)b), vdupq_n_s8(0));
}

KERNEL void store_clipped(Ints ints, uint8_t *out) {
    Shorts shorts = narrow(ints, ints);
    Bytes bytes = clip(shorts, shorts);
    memcpy(out, &bytes, LANES);
}

KERNEL void add_across(const Ints ints[4], int out[4]) {
    vst1q_s32(out, vpaddq_s32(vpaddq_s32((int32x4_t)ints[0], (int32x4_t)ints[1]),
                              vpaddq_s32((int32x4_t)ints[2], (int32x4_t)ints[3])));
}

KERNEL unsigned lane_bits(Shorts mask) {
    return vaddvq_u16((uint16x8_t)(mask & (Shorts){1, 2, 4, 8, 16, 32, 64, 128}));
}
