// Bit tricks, hashing and random numbers. Every path gives the same answers on every processor.
#pragma once

#include <stdint.h>

__extension__ typedef unsigned __int128 uint128_t;

static inline int count_bits(uint64_t bits) {
    return __builtin_popcountll(bits);
}

static inline int lowest_bit(uint64_t bits) {
    return __builtin_ctzll(bits);
}

// The binary digits that it takes to write a number; 0 takes one.
static inline int bit_length(uint64_t number) {
    return 64 - __builtin_clzll(number | 1);
}

// Runs the statement that follows with `index` set to each one bit, from the lowest.
#define FOR_EACH_BIT(index, bits)                                                                  \
    for (uint64_t index##_rest = (bits), index;                                                    \
         index##_rest && ((index) = (uint64_t)lowest_bit(index##_rest), 1);                        \
         index##_rest &= index##_rest - 1)

// The same for 128 bits.
static inline uint128_t wide_bit(int index) {
    return (uint128_t)1 << index;
}

static inline int count_wide(uint128_t bits) {
    return count_bits((uint64_t)bits) + count_bits((uint64_t)(bits >> 64));
}

static inline int lowest_wide(uint128_t bits) {
    return (uint64_t)bits ? lowest_bit((uint64_t)bits) : 64 + lowest_bit((uint64_t)(bits >> 64));
}

// The inner loop runs once, to declare `index` as an int; a `break` in it ends both.
#define FOR_EACH_WIDE_BIT(index, bits)                                                             \
    for (uint128_t index##_rest = (bits), index##_go = 1; index##_go && index##_rest;              \
         index##_rest &= index##_rest - 1)                                                         \
        for (int index = (index##_go = 0, lowest_wide(index##_rest)); !index##_go; index##_go = 1)

// The bits of `bits` that are under the mask, packed together at the low end.
static inline uint64_t extract_bits(uint64_t bits, uint64_t mask) {
#ifdef __BMI2__
    return __builtin_ia32_pext_di(bits, mask);
#else
    uint64_t packed = 0;
    for (uint64_t next = 1; mask; mask &= mask - 1, next *= 2)
        packed |= bits & mask & -mask ? next : 0;
    return packed;
#endif
}

// The same for a mask of under 64 one bits.
static inline uint64_t extract_wide(uint128_t bits, uint128_t mask) {
    return extract_bits((uint64_t)bits, (uint64_t)mask) |
           extract_bits((uint64_t)(bits >> 64), (uint64_t)(mask >> 64))
               << count_bits((uint64_t)mask);
}

// Scrambles a number so that every bit of it affects every bit of the result (SplitMix64).
static inline uint64_t scramble(uint64_t x) {
    x += 0x9E3779B97F4A7C15;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    return x ^ x >> 31;
}

// Hashes two words with one wide multiplication. Different salts give unrelated hashes.
static inline uint64_t hash_pair(uint64_t a, uint64_t b, unsigned salt) {
    uint128_t product = (uint128_t)(a ^ scramble(2ULL * salt)) * (b ^ scramble(2ULL * salt + 1));
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

typedef struct {
    uint64_t state;
} Random;

static inline Random random_seeded(uint64_t seed) {
    return (Random){scramble(seed)};
}

static inline uint64_t random_next(Random *random) {
    random->state += 0x9E3779B97F4A7C15;
    return scramble(random->state);
}

static inline int random_below(Random *random, int limit) {
    return (int)((random_next(random) >> 32) * (uint64_t)limit >> 32);
}
