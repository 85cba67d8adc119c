// AVX2. Each dot product is kept as two 16-bit sums, which takes one multiplication and one add.
#pragma once

#include <immintrin.h>

#define VECTOR_BYTES 32
#include "engines/core/nn/vector/types.h"

typedef UnsignedShorts Sums;

KERNEL __m256i dot_pairs(Bytes in, Bytes weights) {
    return _mm256_maddubs_epi16((__m256i)in, (__m256i)weights);
}

KERNEL Ints dot_quads(Bytes in, Bytes weights) {
    return (Ints)_mm256_madd_epi16(dot_pairs(in, weights), _mm256_set1_epi16(1));
}

KERNEL Sums add_quads(Sums sums, Bytes in, Bytes weights) {
    sums += (Sums)dot_pairs(in, weights);
    __asm__("" : "+x"(sums)); // or gcc makes all the products first, and runs out of registers
    return sums;
}

KERNEL Ints wrapped(Sums sums) {
    return wrapped_pairs(sums);
}

KERNEL Shorts load_shorts(const int8_t *bytes) {
    return (Shorts)_mm256_cvtepi8_epi16(_mm_loadu_si128((const void *)bytes));
}

KERNEL Ints load_ints(const uint8_t *bytes) {
    return (Ints)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes));
}

// Packing interleaves the halves of two vectors, and this undoes that.
KERNEL __m256i in_order(__m256i packed) {
    return _mm256_permute4x64_epi64(packed, 0xD8);
}

KERNEL Shorts wrapped_shorts(Sums a, Sums b) {
    return (Shorts)in_order(_mm256_hadd_epi16((__m256i)a, (__m256i)b));
}

KERNEL Bytes clip(Shorts a, Shorts b) {
    return (Bytes)_mm256_max_epi8(in_order(_mm256_packs_epi16((__m256i)a, (__m256i)b)),
                                  _mm256_setzero_si256());
}

KERNEL __m128i half(__m256i vector, int which) {
    return which ? _mm256_extracti128_si256(vector, 1) : _mm256_castsi256_si128(vector);
}

KERNEL void store_clipped(Ints ints, uint8_t *out) {
    __m128i shorts = _mm_packs_epi32(half((__m256i)ints, 0), half((__m256i)ints, 1));
    _mm_storel_epi64((void *)out,
                     _mm_max_epi8(_mm_packs_epi16(shorts, shorts), _mm_setzero_si128()));
}

KERNEL void add_across(const Ints ints[4], int out[4]) {
    __m256i halves = _mm256_hadd_epi32(_mm256_hadd_epi32((__m256i)ints[0], (__m256i)ints[1]),
                                       _mm256_hadd_epi32((__m256i)ints[2], (__m256i)ints[3]));
    _mm_storeu_si128((void *)out, _mm_add_epi32(half(halves, 0), half(halves, 1)));
}

KERNEL unsigned lane_bits(Shorts mask) {
    return _pext_u32((unsigned)_mm256_movemask_epi8((__m256i)mask), 0x55555555);
}
