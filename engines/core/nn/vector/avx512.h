// AVX-512 with VNNI, whose one instruction adds a dot product. Only the resnet is compiled for it,
// so this has just the operations that a convolution needs.
#pragma once

#include <immintrin.h>

#define VECTOR_BYTES 64
#include "engines/core/nn/vector/types.h"

typedef Ints Sums;

KERNEL Sums add_quads(Sums sums, Bytes in, Bytes weights) {
    return (Sums)_mm512_dpbusd_epi32((__m512i)sums, (__m512i)in, (__m512i)weights);
}

KERNEL Ints wrapped(Sums sums) {
    return low_halves(sums);
}

KERNEL Ints load_ints(const uint8_t *bytes) {
    return (Ints)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)bytes));
}

KERNEL void store_clipped(Ints ints, uint8_t *out) {
    _mm_storeu_si128((void *)out,
                     _mm_max_epi8(_mm512_cvtsepi32_epi8((__m512i)ints), _mm_setzero_si128()));
}
