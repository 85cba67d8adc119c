#include "nn/convolve.h"

enum { WEIGHT_BITS = 8 };
_Static_assert(WEIGHT_UNIT == 1 << WEIGHT_BITS, "sums are scaled back by a shift");

void layer_load(Layer *layer, const Parameters *parameters, int index) {
    Convolve kernels[MOST_KERNELS];
    convolve_kernels(kernels);
    *layer = (Layer){.inputs = inputs_of(index), .adds = ends_block(index), .kernel = kernels[0]};
    for (int out = 0; out < CHANNELS; out++) {
        layer->biases[out] = parameters->biases[index][out] * UNIT + WEIGHT_UNIT / 2; // rounds
        for (int tap = 0; tap < TAPS; tap++)
            for (int in = 0; in < layer->inputs; in++) {
                int16_t weight = parameters->filters[index][tap][in][out];
                layer->quads[tap][in / QUAD][out][in % QUAD] = (int8_t)weight;
                layer->by_output[out][tap * CHANNELS + in] = weight;
            }
    }
}

// A kernel writes whole tiles, so the cells that are off the board must be cleared again.
void layer_run(const Layer *layer, const Layout *layout, Features *in, Features *out) {
    layer->kernel(layer, layout, in, out);
    for (int cell = layout->size; cell < layout->size * layout->stride; cell += layout->stride)
        memset(out[cell], 0, sizeof(Features));
    for (int cell = layout->size * layout->stride; cell < layout->cells; cell++)
        memset(out[cell], 0, sizeof(Features));
}

static void convolve_portable(const Layer *layer, const Layout *layout, Features *in,
                              Features *out) {
    for (int cell = 0; cell < layout->cells; cell++) {
        int16_t seen[TAPS * CHANNELS];
        for (int tap = 0; tap < TAPS; tap++)
            for (int i = 0; i < CHANNELS; i++)
                seen[tap * CHANNELS + i] = in[cell + layout->taps[tap]][i];
        for (int channel = 0; channel < CHANNELS; channel++) {
            int32_t sum = layer->biases[channel] + layer->adds * out[cell][channel] * WEIGHT_UNIT;
            for (int i = 0; i < TAPS * CHANNELS; i++)
                sum += seen[i] * layer->by_output[channel][i];
            out[cell][channel] = (uint8_t)min(max(sum, 0) >> WEIGHT_BITS, CEILING);
        }
    }
}

#if defined(__x86_64__)
#include <immintrin.h>

// The sums of a tile must stay in registers. Checking each load would make a sanitized build too
// slow to play; the portable kernel, which reads the same cells, is checked.
#define UNROLLED _Pragma("GCC unroll 24")
#define KERNEL(features)                                                                           \
    __attribute__((target(features), no_sanitize("address", "thread", "undefined")))

// Four of a cell's channels, as one word.
typedef int32_t __attribute__((may_alias)) Quad;

// gcc spills sums of the intrinsics' own types, whose lanes have another width.
typedef int32_t Sums8 __attribute__((vector_size(32), may_alias));
typedef int32_t Sums16 __attribute__((vector_size(64), may_alias));

KERNEL("avx2")
static void convolve_avx2(const Layer *layer, const Layout *layout, Features *in, Features *out) {
    enum { CELLS = 3, PARTS = 4, LANES = 8 };
    for (int first = 0; first < layout->cells; first += CELLS) {
        Sums8 sums[CELLS * PARTS];
        UNROLLED
        for (int i = 0; i < CELLS * PARTS; i++)
            sums[i] = ((const Sums8 *)layer->biases)[i % PARTS];
        for (int tap = 0; tap < TAPS; tap++) {
            const Quad *seen = (const Quad *)in[first + layout->taps[tap]];
            for (int quad = 0; quad < layer->inputs / QUAD; quad++, seen++) {
                // Held in registers, they would push the sums out.
                const volatile __m256i *weights = (const __m256i *)layer->quads[tap][quad];
                UNROLLED
                for (int i = 0; i < CELLS * PARTS; i++) {
                    __m256i inputs = _mm256_set1_epi32(seen[i / PARTS * QUADS]);
                    __m256i pairs = _mm256_maddubs_epi16(inputs, weights[i % PARTS]);
                    sums[i] += (Sums8)_mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
                }
            }
        }
        UNROLLED
        for (int i = 0; i < CELLS * PARTS; i++) {
            void *bytes = (uint8_t *)out[first] + i * LANES;
            __m256i sum = (__m256i)(sums[i] >> WEIGHT_BITS);
            if (layer->adds)
                sum = _mm256_add_epi32(sum, _mm256_cvtepu8_epi32(_mm_loadl_epi64(bytes)));
            __m128i words =
                _mm_packs_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256(sum, 1));
            _mm_storel_epi64(bytes,
                             _mm_max_epi8(_mm_packs_epi16(words, words), _mm_setzero_si128()));
        }
    }
}

KERNEL("avx512f,avx512vnni")
static void convolve_vnni(const Layer *layer, const Layout *layout, Features *in, Features *out) {
    enum { PARTS = 2, LANES = 16 };
    for (int first = 0; first < layout->cells; first += TILE) {
        Sums16 sums[TILE * PARTS];
        UNROLLED
        for (int i = 0; i < TILE * PARTS; i++)
            sums[i] = ((const Sums16 *)layer->biases)[i % PARTS];
        for (int tap = 0; tap < TAPS; tap++) {
            const Quad *seen = (const Quad *)in[first + layout->taps[tap]];
            for (int quad = 0; quad < layer->inputs / QUAD; quad++, seen++) {
                const __m512i *weights = (const __m512i *)layer->quads[tap][quad];
                UNROLLED
                for (int i = 0; i < TILE * PARTS; i++) {
                    __m512i inputs = _mm512_set1_epi32(seen[i / PARTS * QUADS]);
                    sums[i] =
                        (Sums16)_mm512_dpbusd_epi32((__m512i)sums[i], inputs, weights[i % PARTS]);
                }
            }
        }
        UNROLLED
        for (int i = 0; i < TILE * PARTS; i++) {
            void *bytes = (uint8_t *)out[first] + i * LANES;
            __m512i sum = (__m512i)(sums[i] >> WEIGHT_BITS);
            if (layer->adds)
                sum = _mm512_add_epi32(sum, _mm512_cvtepu8_epi32(_mm_loadu_si128(bytes)));
            _mm_storeu_si128(bytes, _mm_max_epi8(_mm512_cvtsepi32_epi8(sum), _mm_setzero_si128()));
        }
    }
}
#endif

int convolve_kernels(Convolve kernels[MOST_KERNELS]) {
    int count = 0;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512vnni"))
        kernels[count++] = convolve_vnni;
    if (__builtin_cpu_supports("avx2"))
        kernels[count++] = convolve_avx2;
#endif
    kernels[count++] = convolve_portable;
    return count;
}
