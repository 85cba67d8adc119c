// The few vector operations that the nets' kernels are written in. The compiler's flags choose one
// of the files in vector/, and all of them give the same answers. Each defines:
//
//   Bytes, Shorts, Ints   one vector of 8, 16 or 32-bit numbers. C's operators work on each lane.
//   dot_quads(in, weights)          the bytes' products, any four to a lane of Ints, for add_across
//   Sums                            a running total for each lane, of which only 16 bits count
//   add_quads(sums, in, weights)    adds to each the dot product of its own four bytes
//   wrapped(sums)                   the totals, from -32768 to 32767
//   wrapped_shorts(a, b)            those of two Sums, in one vector of Shorts
//   load_shorts, load_ints          widen as many bytes as fill a vector
//   clip(a, b)                      two vectors of Shorts as Bytes from 0 to 127
//   store_clipped(ints, out)        the same for one vector of Ints
//   add_across(ints, out)           the sum of all the lanes, for each of four vectors
//   lane_bits(mask)                 a bit for each lane of a comparison of Shorts
//
// Inputs are from 0 to 127, so they are the same signed or unsigned, and two products fit in 16
// bits.
#pragma once

#include <stdint.h>
#include <string.h>

#include "engines/core/nn/kernel.h"

#if defined(__AVX512VNNI__)
#include "engines/core/nn/vector/avx512.h"
#elif defined(__AVX2__)
#include "engines/core/nn/vector/avx2.h"
#elif defined(__aarch64__) && defined(__ARM_NEON)
#include "engines/core/nn/vector/neon.h"
#elif defined(__wasm_simd128__)
#include "engines/core/nn/vector/wasm.h"
#else
#include "engines/core/nn/vector/portable.h"
#endif

KERNEL Bytes load_bytes(const void *bytes) {
    Bytes vector;
    memcpy(&vector, bytes, sizeof vector);
    return vector;
}

// The same four inputs in every lane.
KERNEL Bytes load_quad(const uint8_t *inputs) {
    int32_t quad;
    memcpy(&quad, inputs, sizeof quad);
    return (Bytes)((Ints){0} + quad);
}
