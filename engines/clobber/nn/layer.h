// The arithmetic of one layer of the graph net. The AVX2 and the portable versions give the same
// answers. Sums have 16 bits, which hold -16 to 16.
#pragma once

#include "engines/core/nn/kernel.h"
#include "nn/dimensions.h"

typedef struct {
    _Alignas(32) uint8_t bytes[WIDTH];
} State;

// The instructions that multiply bytes take four inputs to each output at a time.
enum { QUAD = 4, INPUTS = SOURCES * WIDTH };

#ifdef __AVX2__
#include <immintrin.h>

typedef struct {
    _Alignas(32) int8_t weights[INPUTS / QUAD][WIDTH][QUAD];
    int16_t biases[WIDTH][2]; // each output has two sums, which are joined at the end
} Layer;

static inline void set_weight(Layer *layer, int input, int output, int weight) {
    layer->weights[input / QUAD][output][input % QUAD] = (int8_t)weight;
}

static inline void set_bias(Layer *layer, int output, int16_t bias) {
    layer->biases[output][0] = bias;
}

// gcc spills sums of the intrinsics' own types, whose lanes have another width.
typedef int16_t Sums __attribute__((vector_size(32)));
enum { VECTORS = WIDTH / 8 };

static inline __m256i joined(Sums first, Sums second) {
    return _mm256_srai_epi16(_mm256_hadd_epi16((__m256i)first, (__m256i)second), 6);
}

// Joining and packing each interleave the halves of two vectors, and the permutation undoes both.
static inline void finish(const Sums sums[VECTORS], State *out) {
    __m256i bytes = _mm256_packs_epi16(joined(sums[0], sums[1]), joined(sums[2], sums[3]));
    bytes = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    _mm256_store_si256((__m256i *)out, _mm256_max_epi8(bytes, _mm256_setzero_si256()));
}

// Two stones at a time, so that each load of weights serves both.
static inline void apply_to_two(const Layer *layer, State inputs[2][SOURCES], State out[2]) {
    Sums sums[2][VECTORS];
    UNROLLED
    for (int i = 0; i < 2 * VECTORS; i++)
        sums[i % 2][i / 2] = (Sums)_mm256_load_si256((const __m256i *)layer->biases + i / 2);
#pragma GCC unroll 2
    for (int quad = 0; quad < INPUTS / QUAD; quad++) {
        UNROLLED
        for (int i = 0; i < 2 * VECTORS; i++) {
            int32_t four;
            memcpy(&four, (const uint8_t *)inputs[i % 2] + QUAD * quad, sizeof four);
            __m256i weights = _mm256_load_si256((const __m256i *)layer->weights[quad] + i / 2);
            sums[i % 2][i / 2] += (Sums)_mm256_maddubs_epi16(_mm256_set1_epi32(four), weights);
        }
    }
    finish(sums[0], &out[0]);
    finish(sums[1], &out[1]);
}
#else
typedef struct {
    int16_t weights[WIDTH][INPUTS], biases[WIDTH];
} Layer;

static inline void set_weight(Layer *layer, int input, int output, int weight) {
    layer->weights[output][input] = (int16_t)weight;
}

static inline void set_bias(Layer *layer, int output, int16_t bias) {
    layer->biases[output] = bias;
}

UNCHECKED static VECTORISED void apply_to_two(const Layer *layer, State inputs[2][SOURCES],
                                              State out[2]) {
    int16_t wide[2][INPUTS];
    for (int i = 0; i < INPUTS; i++)
        wide[0][i] = ((uint8_t *)inputs[0])[i], wide[1][i] = ((uint8_t *)inputs[1])[i];
    for (int output = 0; output < WIDTH; output++) {
        int first = 0, second = 0;
        for (int i = 0; i < INPUTS; i++) {
            first += wide[0][i] * layer->weights[output][i];
            second += wide[1][i] * layer->weights[output][i];
        }
        int bias = layer->biases[output];
        out[0].bytes[output] = (uint8_t)clamp((int16_t)(first + bias) >> 6, 0, MOST_STATE);
        out[1].bytes[output] = (uint8_t)clamp((int16_t)(second + bias) >> 6, 0, MOST_STATE);
    }
}
#endif

_Static_assert(WIDTH == 32 && WEIGHT_UNIT == 1 << 6, "as the kernels assume");
