#include "engines/core/resnet/convolve.h"

#include <string.h>

#include "protocol/base/base.h"

// Four of a cell's channels, as one word.
typedef int32_t __attribute__((may_alias)) Quad;

// Plain C: gathers what a filter sees into one row, and takes its dot product with each output's.
UNCHECKED static void convolve_portable(const Convolution *layer, const Layout *layout) {
    enum { AT_ONCE = 4 };
    // Knowing that there is no remainder lets the compiler vectorise the loops.
    int inputs = layer->inputs & -CHANNEL_STEP, length = TAPS * inputs & -CHANNEL_STEP;
    int16_t seen[TAPS * MOST_CHANNELS] = {0};
    for (const int16_t *cell = layout->cells; cell < layout->cells + layout->area; cell++) {
        for (int tap = 0; tap < TAPS; tap++) {
            const uint8_t *in = layer->in + (*cell + tap_offset(layout, tap)) * inputs;
            for (int i = 0; i < inputs; i++)
                seen[tap * inputs + i] = in[i];
        }
        for (int first = 0; first < layer->outputs; first += AT_ONCE) {
            int32_t sums[AT_ONCE] = {0};
            for (int i = 0; i < length; i++) {
                UNROLLED
                for (int k = 0; k < AT_ONCE; k++)
                    sums[k] += seen[i] * layer->rows[(first + k) * length + i];
            }
            uint8_t *out = layer->out + *cell * layer->outputs + first;
            for (int k = 0; k < AT_ONCE; k++) {
                int sum = ((int16_t)sums[k] + layer->biases[first + k]) >> WEIGHT_BITS;
                out[k] = (uint8_t)clamp(sum + layer->skips * out[k], 0, CEILING);
            }
        }
    }
}

#if defined(__x86_64__)
#include <immintrin.h>

// AVX2: each output has two 16-bit sums, which are joined at the end.
#define NAME(word) word##_avx2
#define TARGET __attribute__((target("avx2"))) UNCHECKED

// gcc spills sums of the intrinsics' own types, whose lanes have another width.
typedef int16_t Sums_avx2 __attribute__((vector_size(32)));
enum { LANES_avx2 = 8 };

static int parts_avx2(int outputs) {
    (void)outputs;
    return 2;
}

TARGET static INLINED Sums_avx2 multiply_add_avx2(Sums_avx2 sums, Quad quad,
                                                  const int8_t *weights) {
    sums += (Sums_avx2)_mm256_maddubs_epi16(_mm256_set1_epi32(quad),
                                            _mm256_loadu_si256((const __m256i *)weights));
    __asm__("" : "+x"(sums)); // or the products are all made first, and spilled
    return sums;
}

TARGET static INLINED void finish_avx2(Sums_avx2 sums, const int32_t *biases, bool skips,
                                       uint8_t *out) {
    __m256i joined = _mm256_add_epi16((__m256i)sums, _mm256_slli_epi32((__m256i)sums, 16));
    __m256i sum = _mm256_add_epi32(_mm256_srai_epi32(joined, 16),
                                   _mm256_loadu_si256((const __m256i *)biases));
    sum = _mm256_srai_epi32(sum, WEIGHT_BITS);
    if (skips)
        sum = _mm256_add_epi32(sum, _mm256_cvtepu8_epi32(_mm_loadl_epi64((void *)out)));
    __m128i words = _mm_packs_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256(sum, 1));
    _mm_storel_epi64((void *)out, _mm_max_epi8(_mm_packs_epi16(words, words), _mm_setzero_si128()));
}

#include "engines/core/resnet/kernel.h"

// AVX-512 with VNNI: one instruction does it all, in 32 bits.
#define NAME(word) word##_vnni
#define TARGET __attribute__((target("avx512f,avx512vnni"))) UNCHECKED

typedef int32_t Sums_vnni __attribute__((vector_size(64)));
enum { LANES_vnni = 16 };
#define parts_vnni parts_of

TARGET static INLINED Sums_vnni multiply_add_vnni(Sums_vnni sums, Quad quad,
                                                  const int8_t *weights) {
    return (Sums_vnni)_mm512_dpbusd_epi32((__m512i)sums, _mm512_set1_epi32(quad),
                                          _mm512_loadu_si512(weights));
}

TARGET static INLINED void finish_vnni(Sums_vnni sums, const int32_t *biases, bool skips,
                                       uint8_t *out) {
    __m512i wrapped = _mm512_srai_epi32(_mm512_slli_epi32((__m512i)sums, 16), 16);
    __m512i sum =
        _mm512_srai_epi32(_mm512_add_epi32(wrapped, _mm512_loadu_si512(biases)), WEIGHT_BITS);
    if (skips)
        sum = _mm512_add_epi32(sum, _mm512_cvtepu8_epi32(_mm_loadu_si128((void *)out)));
    _mm_storeu_si128((void *)out, _mm_max_epi8(_mm512_cvtsepi32_epi8(sum), _mm_setzero_si128()));
}

#include "engines/core/resnet/kernel.h"

#elif defined(__aarch64__)
#include <arm_neon.h>

// NEON. An activation is at most 127, so it can be taken as a signed byte.
#define NAME(word) word##_neon
#define TARGET UNCHECKED

enum { LANES_neon = 4 };

static int parts_neon(int outputs) {
    (void)outputs;
    return 2;
}

#ifdef __ARM_FEATURE_DOTPROD
typedef int32x4_t Sums_neon;

TARGET static INLINED Sums_neon multiply_add_neon(Sums_neon sums, Quad quad,
                                                  const int8_t *weights) {
    return vdotq_s32(sums, vreinterpretq_s8_s32(vdupq_n_s32(quad)), vld1q_s8(weights));
}

TARGET static INLINED int16x4_t wrap_neon(Sums_neon sums) {
    return vmovn_s32(sums);
}
#else
typedef int16x8x2_t Sums_neon; // four sums for each output

TARGET static INLINED Sums_neon multiply_add_neon(Sums_neon sums, Quad quad,
                                                  const int8_t *weights) {
    int8x16_t in = vreinterpretq_s8_s32(vdupq_n_s32(quad)), loaded = vld1q_s8(weights);
    return (Sums_neon){{vmlal_s8(sums.val[0], vget_low_s8(in), vget_low_s8(loaded)),
                        vmlal_high_s8(sums.val[1], in, loaded)}};
}

TARGET static INLINED int16x4_t wrap_neon(Sums_neon sums) {
    int16x8_t pairs = vpaddq_s16(sums.val[0], sums.val[1]);
    return vget_low_s16(vpaddq_s16(pairs, pairs));
}
#endif

TARGET static INLINED void finish_neon(Sums_neon sums, const int32_t *biases, bool skips,
                                       uint8_t *out) {
    int16x4_t sum = vqshrn_n_s32(vaddw_s16(vld1q_s32(biases), wrap_neon(sums)), WEIGHT_BITS);
    int8x8_t skipped = vreinterpret_s8_s32(vdup_n_s32(skips ? *(Quad *)out : 0));
    int8x8_t bytes = vqmovn_s16(vqaddq_s16(vcombine_s16(sum, sum), vmovl_s8(skipped)));
    *(Quad *)out = vget_lane_s32(vreinterpret_s32_s8(vmax_s8(bytes, vdup_n_s8(0))), 0);
}

#include "engines/core/resnet/kernel.h"
#endif

int list_kernels(Kernel kernels[MOST_KERNELS]) {
    int count = 0;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512vnni"))
        kernels[count++] = convolve_vnni;
    if (__builtin_cpu_supports("avx2"))
        kernels[count++] = convolve_avx2;
#elif defined(__aarch64__)
    kernels[count++] = convolve_neon;
#endif
    kernels[count++] = convolve_portable;
    return count;
}
