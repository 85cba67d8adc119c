// The arithmetic of an NNUE's layers. The AVX2 and the portable versions give the same answers.
#pragma once

#include "engines/core/nn/kernel.h"
#include "nn/features.h"

_Static_assert(NNUE_WIDTH % 32 == 0 && NNUE_HIDDEN % 4 == 0 && MOVE_FEATURES % 4 == 0 &&
                   SLOTS % 16 == 0 && SLOTS <= 64,
               "the layers fill whole vectors");

enum { MOST_ACTIVATION = 127 };

#ifdef __AVX2__
#include <immintrin.h>

static inline __m256i load(const void *numbers) {
    return _mm256_loadu_si256(numbers);
}

// A row of the first layer's sums is kept in registers.
enum { VECTORS = NNUE_WIDTH / 16 };
typedef struct {
    __m256i vectors[VECTORS];
} Sums;

static inline void add_row(Sums *sums, const int8_t row[NNUE_WIDTH], int sign) {
#pragma GCC unroll 8
    for (int i = 0; i < VECTORS; i++) {
        __m256i wide = _mm256_cvtepi8_epi16(_mm_loadu_si128((const __m128i *)row + i));
        sums->vectors[i] = sign > 0 ? _mm256_add_epi16(sums->vectors[i], wide)
                                    : _mm256_sub_epi16(sums->vectors[i], wide);
    }
}

// The clipped ReLU. Packing interleaves the halves of two vectors, and the permutation undoes that.
static inline void clip(const Sums *sums, uint8_t activations[NNUE_WIDTH]) {
#pragma GCC unroll 4
    for (int i = 0; i < VECTORS; i += 2) {
        __m256i bytes = _mm256_packs_epi16(sums->vectors[i], sums->vectors[i + 1]);
        bytes = _mm256_max_epi8(_mm256_permute4x64_epi64(bytes, 0xD8), _mm256_setzero_si256());
        _mm256_storeu_si256((__m256i *)(activations + 16 * i), bytes);
    }
}

// A bit for each slot in which the two differ.
static inline uint64_t differing_slots(const uint16_t a[SLOTS], const uint16_t b[SLOTS]) {
    uint64_t slots = 0;
    for (int i = 0; i < SLOTS; i += 16) {
        int equal_bytes = _mm256_movemask_epi8(_mm256_cmpeq_epi16(load(a + i), load(b + i)));
        slots |= (uint64_t)_pext_u32(~(unsigned)equal_bytes, 0x55555555) << i;
    }
    return slots;
}

// A dot product, as eight partial sums. An input is below 128, so two products fit in 16 bits.
static inline __m256i partial_sums(const int8_t row[NNUE_WIDTH], const uint8_t inputs[NNUE_WIDTH]) {
    __m256i sums = _mm256_setzero_si256();
#pragma GCC unroll 4
    for (int i = 0; i < NNUE_WIDTH; i += 32) {
        __m256i pairs = _mm256_maddubs_epi16(load(inputs + i), load(row + i));
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
    }
    return sums;
}

// A matrix times a vector. The partial sums of four rows are added up together.
static inline void multiply(int8_t rows[][NNUE_WIDTH], int count,
                            const uint8_t inputs[restrict NNUE_WIDTH], int *outputs) {
    for (int i = 0; i < count; i += 4) {
        __m256i halves = _mm256_hadd_epi32(
            _mm256_hadd_epi32(partial_sums(rows[i], inputs), partial_sums(rows[i + 1], inputs)),
            _mm256_hadd_epi32(partial_sums(rows[i + 2], inputs),
                              partial_sums(rows[i + 3], inputs)));
        __m128i sums =
            _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
        memcpy(outputs + i, &sums, sizeof sums);
    }
}
#else
typedef struct {
    int16_t numbers[NNUE_WIDTH];
} Sums;

UNCHECKED static VECTORISED void add_row(Sums *restrict sums, const int8_t row[NNUE_WIDTH],
                                         int sign) {
    for (int i = 0; i < NNUE_WIDTH; i++)
        sums->numbers[i] = (int16_t)(sums->numbers[i] + sign * row[i]);
}

UNCHECKED static VECTORISED void clip(const Sums *restrict sums, uint8_t activations[NNUE_WIDTH]) {
    for (int i = 0; i < NNUE_WIDTH; i++)
        activations[i] = (uint8_t)clamp(sums->numbers[i], 0, MOST_ACTIVATION);
}

static inline uint64_t differing_slots(const uint16_t a[SLOTS], const uint16_t b[SLOTS]) {
    uint64_t slots = 0;
    for (int i = 0; i < SLOTS; i++)
        slots |= (uint64_t)(a[i] != b[i]) << i;
    return slots;
}

UNCHECKED static VECTORISED void multiply(int8_t rows[][NNUE_WIDTH], int count,
                                          const uint8_t inputs[restrict NNUE_WIDTH], int *outputs) {
    for (int i = 0; i < count; i++) {
        int sum = 0;
        for (int j = 0; j < NNUE_WIDTH; j++)
            sum += rows[i][j] * inputs[j];
        outputs[i] = sum;
    }
}
#endif
