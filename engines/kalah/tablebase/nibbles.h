// A slice at four bits a position. Neighbouring positions have similar values, and all values in a
// slice are even or all odd. So a block keeps one base, and for each position the number of steps
// of two above it. The few values that are out of reach follow the blocks, a byte each.
#pragma once

#include "engines/core/tablebase/file.h"

enum { BLOCK_VALUES = 118, OUT_OF_REACH = 15 };

// It fills one cache line.
typedef struct {
    uint32_t first_exception; // how many values of earlier blocks are out of reach
    int8_t base;
    uint8_t nibbles[BLOCK_VALUES / 2];
} Block;

static inline size_t block_count(size_t values) {
    return (values + BLOCK_VALUES - 1) / BLOCK_VALUES;
}

static inline const Block *block_holding(const TableFile *file, size_t index) {
    return (const Block *)file->data + index / BLOCK_VALUES;
}

static inline int nibble_at(const Block *block, size_t place) {
    return block->nibbles[place / 2] >> 4 * (place % 2) & 15;
}

// `count` is the number of values in the file.
int nibbles_exception(const TableFile *file, size_t count, size_t index);

static inline int nibbles_value(const TableFile *file, size_t count, size_t index) {
    const Block *block = block_holding(file, index);
    int steps = nibble_at(block, index % BLOCK_VALUES);
    return steps == OUT_OF_REACH ? nibbles_exception(file, count, index) : block->base + 2 * steps;
}

// Makes a new table of one that has a byte for each value. Returns false if it was stopped, or
// memory ran out.
bool nibbles_pack(TableFile *packed, const TableFile *bytes, Search *search);
