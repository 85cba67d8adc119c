// A convolution with the widest vector instructions that the compiler's flags allow. Each set has:
//
//   Sums           a vector with the sums of LANES outputs
//   PARTS(outputs) how many such vectors to a cell its registers hold
//   multiply_add   adds four inputs times their weights to each sum
//   finish         rounds, clips and stores the sums
#include "engines/core/resnet/convolve.h"

#ifdef HAS_VECTOR_KERNEL

// Four of a cell's channels, as one word.
typedef int32_t __attribute__((may_alias)) Quad;

#if defined(__AVX512VNNI__)
#include <immintrin.h>

// AVX-512 with VNNI: one instruction does it all, in 32 bits.
typedef int32_t Sums __attribute__((vector_size(64)));
enum { LANES = 16 };
#define PARTS(outputs) parts_of(outputs)

UNCHECKED static INLINED Sums multiply_add(Sums sums, Quad quad, const int8_t *weights) {
    return (Sums)_mm512_dpbusd_epi32((__m512i)sums, _mm512_set1_epi32(quad),
                                     _mm512_loadu_si512(weights));
}

UNCHECKED static INLINED void finish(Sums sums, const int32_t *biases, bool skips, uint8_t *out) {
    __m512i wrapped = _mm512_srai_epi32(_mm512_slli_epi32((__m512i)sums, 16), 16);
    __m512i sum =
        _mm512_srai_epi32(_mm512_add_epi32(wrapped, _mm512_loadu_si512(biases)), WEIGHT_BITS);
    if (skips)
        sum = _mm512_add_epi32(sum, _mm512_cvtepu8_epi32(_mm_loadu_si128((void *)out)));
    _mm_storeu_si128((void *)out, _mm_max_epi8(_mm512_cvtsepi32_epi8(sum), _mm_setzero_si128()));
}

#elif defined(__AVX2__)
#include <immintrin.h>

// AVX2: each output has two 16-bit sums, which are joined at the end.
// gcc spills sums of the intrinsics' own types, whose lanes have another width.
typedef int16_t Sums __attribute__((vector_size(32)));
enum { LANES = 8 };
#define PARTS(outputs) 2

UNCHECKED static INLINED Sums multiply_add(Sums sums, Quad quad, const int8_t *weights) {
    sums += (Sums)_mm256_maddubs_epi16(_mm256_set1_epi32(quad),
                                       _mm256_loadu_si256((const __m256i *)weights));
    __asm__("" : "+x"(sums)); // or the products are all made first, and spilled
    return sums;
}

UNCHECKED static INLINED void finish(Sums sums, const int32_t *biases, bool skips, uint8_t *out) {
    __m256i joined = _mm256_add_epi16((__m256i)sums, _mm256_slli_epi32((__m256i)sums, 16));
    __m256i sum = _mm256_add_epi32(_mm256_srai_epi32(joined, 16),
                                   _mm256_loadu_si256((const __m256i *)biases));
    sum = _mm256_srai_epi32(sum, WEIGHT_BITS);
    if (skips)
        sum = _mm256_add_epi32(sum, _mm256_cvtepu8_epi32(_mm_loadl_epi64((void *)out)));
    __m128i words = _mm_packs_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256(sum, 1));
    _mm_storel_epi64((void *)out, _mm_max_epi8(_mm_packs_epi16(words, words), _mm_setzero_si128()));
}

#else
#include <arm_neon.h>

// NEON. An activation is at most 127, so it can be taken as a signed byte.
enum { LANES = 4 };
#define PARTS(outputs) 2

#ifdef __ARM_FEATURE_DOTPROD
typedef int32x4_t Sums;

UNCHECKED static INLINED Sums multiply_add(Sums sums, Quad quad, const int8_t *weights) {
    return vdotq_s32(sums, vreinterpretq_s8_s32(vdupq_n_s32(quad)), vld1q_s8(weights));
}

UNCHECKED static INLINED int16x4_t wrap(Sums sums) {
    return vmovn_s32(sums);
}
#else
typedef int16x8x2_t Sums; // four sums for each output

UNCHECKED static INLINED Sums multiply_add(Sums sums, Quad quad, const int8_t *weights) {
    int8x16_t in = vreinterpretq_s8_s32(vdupq_n_s32(quad)), loaded = vld1q_s8(weights);
    return (Sums){{vmlal_s8(sums.val[0], vget_low_s8(in), vget_low_s8(loaded)),
                   vmlal_high_s8(sums.val[1], in, loaded)}};
}

UNCHECKED static INLINED int16x4_t wrap(Sums sums) {
    int16x8_t pairs = vpaddq_s16(sums.val[0], sums.val[1]);
    return vget_low_s16(vpaddq_s16(pairs, pairs));
}
#endif

UNCHECKED static INLINED void finish(Sums sums, const int32_t *biases, bool skips, uint8_t *out) {
    int16x4_t sum = vqshrn_n_s32(vaddw_s16(vld1q_s32(biases), wrap(sums)), WEIGHT_BITS);
    int8x8_t skipped = vreinterpret_s8_s32(vdup_n_s32(skips ? *(Quad *)out : 0));
    int8x8_t bytes = vqmovn_s16(vqaddq_s16(vcombine_s16(sum, sum), vmovl_s8(skipped)));
    *(Quad *)out = vget_lane_s32(vreinterpret_s32_s8(vmax_s8(bytes, vdup_n_s8(0))), 0);
}
#endif

// Register blocking: the sums of TILE cells and `parts` vectors of outputs stay in registers, so
// each weight and each input that is loaded serves several of them.
UNCHECKED static INLINED void convolve_tile(const Convolution *layer, const Layout *layout,
                                            int first, int output, int parts) {
    Sums sums[TILE * MOST_PARTS] = {0};
    const int8_t *weights = layer->weights + output * QUAD;
    const Quad *cells[TILE];
    long quads = layer->inputs / QUAD, stride = layer->outputs * QUAD;
    UNROLLED
    for (int i = 0; i < TILE; i++)
        cells[i] = (const Quad *)layer->in + layout->cells[first + i] * quads;
    for (int tap = 0; tap < TAPS; tap++) {
        long start = tap_offset(layout, tap) * quads;
        for (long quad = start; quad < start + quads; quad++, weights += stride) {
            UNROLLED
            for (int i = 0; i < TILE * parts; i++)
                sums[i] = multiply_add(sums[i], cells[i / parts][quad],
                                       weights + i % parts * LANES * QUAD);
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

UNCHECKED FEW_COUNTERS void convolve_vector(const Convolution *shared, const Layout *layout) {
    const Convolution layer = *shared; // a copy, which the stores of bytes cannot alias
    int parts = PARTS(layer.outputs);
    for (int output = 0; output < layer.outputs; output += parts * LANES)
        for (int first = 0; first < layout->area; first += TILE)
            WITH_PARTS(parts, convolve_tile, &layer, layout, first, output);
}
#endif
